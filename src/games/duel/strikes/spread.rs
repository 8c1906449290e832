//! The states that the strikes so far can have led to, with what was tallied on the way.

use std::collections::BTreeMap;

use crate::games::duel::wound_roll::Reserves;

/// Models fall in order, so only the one being struck needs describing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub target: Victim,
    pub striker: Reserves,
    /// No model met so far is the one that spent Might on the duel. The weight of such a state
    /// does not yet include the chance of the duel's result.
    pub awaits_payer: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Victim {
    /// Its place among the targets.
    pub place: u8,
    pub wounds: u8,
    pub fate: u8,
    pub might: u8,
    pub is_doubled: bool,
}

/// How one state leads to another.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Step {
    pub chance: f64,
    pub wounds: bool,
    pub striker_spends: u8,
    pub target_spends: u8,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Tally<'a> {
    /// Points of Might, weighted.
    pub might_on_wounds: f64,
    pub might_on_fate: f64,
    /// The weight of each number of wounding rolls so far.
    pub wounds: &'a [f64],
}

/// A tally for each state, all in one vector: the two sums of Might, and then the wounds.
#[derive(Debug, Clone)]
pub(super) struct Spread {
    starts: BTreeMap<State, usize>,
    numbers: Vec<f64>,
    most_wounds: usize,
}

impl Step {
    pub fn of(chance: f64) -> Self {
        Self { chance, ..Self::default() }
    }
}

impl Tally<'_> {
    pub const START: Tally<'static> =
        Tally { might_on_wounds: 0.0, might_on_fate: 0.0, wounds: &[1.0] };

    pub fn weight(&self) -> f64 {
        self.wounds.iter().sum()
    }
}

impl Spread {
    pub fn new(most_wounds: usize) -> Self {
        Self { starts: BTreeMap::new(), numbers: Vec::new(), most_wounds }
    }

    pub fn most_wounds(&self) -> usize {
        self.most_wounds
    }

    pub fn bytes(&self) -> usize {
        self.numbers.capacity() * size_of::<f64>() + self.starts.len() * size_of::<(State, usize)>()
    }

    fn row_length(&self) -> usize {
        self.most_wounds + 3
    }

    pub fn iter(&self) -> impl Iterator<Item = (State, Tally<'_>)> {
        self.starts.iter().map(|(state, start)| {
            let row = &self.numbers[*start..][..self.row_length()];
            (*state, Tally { might_on_wounds: row[0], might_on_fate: row[1], wounds: &row[2..] })
        })
    }

    pub fn add(&mut self, state: State, from: Tally, step: Step) {
        if step.chance == 0.0 {
            return;
        }
        let length = self.row_length();
        let start = *self.starts.entry(state).or_insert_with(|| {
            self.numbers.resize(self.numbers.len() + length, 0.0);
            self.numbers.len() - length
        });
        let row = &mut self.numbers[start..][..length];
        let spent = |points: u8| if points == 0 { 0.0 } else { f64::from(points) * from.weight() };
        row[0] += step.chance * (from.might_on_wounds + spent(step.striker_spends));
        row[1] += step.chance * (from.might_on_fate + spent(step.target_spends));
        for (sum, weight) in row[2 + usize::from(step.wounds)..].iter_mut().zip(from.wounds) {
            *sum += step.chance * weight;
        }
    }
}
