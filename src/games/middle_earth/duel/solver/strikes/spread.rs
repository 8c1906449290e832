//! The states that the strikes so far can have led to, with what was tallied on the way.

use std::collections::HashMap;

use crate::games::middle_earth::rules::Reserves;

/// Models fall in order, so only the one being struck needs describing.
#[derive(Debug, Clone, Copy, Default)]
pub struct State {
    pub target: Victim,
    pub striker: Reserves,
    /// No model met so far is the one that spent Might on the duel. The weight of such a state
    /// does not yet include the chance of the duel's result.
    pub awaits_payer: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Victim {
    /// Its place among the targets.
    pub place: u8,
    pub wounds: u8,
    pub fate: u8,
    pub might: u8,
    pub is_doubled: bool,
}

/// How one state leads to another.
#[derive(Debug, Clone, Copy, Default)]
pub struct Step {
    pub chance: f64,
    pub wounds: bool,
    pub striker_spends: u8,
    pub target_spends: u8,
}

/// Each figure is summed over the ways to a state, weighted by their chances.
#[derive(Debug, Clone, Copy)]
pub struct Tally<'a> {
    pub weight: f64,
    pub wounds: f64,
    pub might_on_wounds: f64,
    pub might_on_fate: f64,
    /// The weight of each number of wounding rolls, as far as those are kept.
    pub by_wounds: &'a [f64],
}

/// A tally for each state. Each is a row of one vector: its four sums, and then `by_wounds`.
#[derive(Debug, Clone)]
pub struct Spread {
    /// In the order of their rows, so that sums come out the same on every run.
    states: Vec<State>,
    starts: HashMap<u64, usize>,
    numbers: Vec<f64>,
    row_length: usize,
}

const SUMS: usize = 4;

impl State {
    /// One number is much quicker to hash than eight fields.
    fn key(self) -> u64 {
        let Victim { place, wounds, fate, might, is_doubled } = self.target;
        let Reserves { might: strikers_might, has_reroll } = self.striker;
        let [doubled, reroll, awaits] = [is_doubled, has_reroll, self.awaits_payer].map(u8::from);
        u64::from_le_bytes([place, wounds, fate, might, strikers_might, doubled, reroll, awaits])
    }
}

impl Step {
    pub fn of(chance: f64) -> Self {
        Self { chance, ..Self::default() }
    }
}

impl Tally<'_> {
    pub const START: Tally<'static> = Tally {
        weight: 1.0,
        wounds: 0.0,
        might_on_wounds: 0.0,
        might_on_fate: 0.0,
        by_wounds: &[1.0],
    };
}

impl Spread {
    /// It keeps the weight of this many numbers of wounds, from 0 up.
    pub fn new(kept: usize) -> Self {
        Self {
            states: Vec::new(),
            starts: HashMap::new(),
            numbers: Vec::new(),
            row_length: SUMS + kept,
        }
    }

    pub fn emptied(&self) -> Self {
        Self::new(self.row_length - SUMS)
    }

    pub fn bytes(&self) -> usize {
        self.numbers.capacity() * size_of::<f64>()
            + self.starts.capacity() * size_of::<(State, u64, usize)>()
    }

    pub fn iter(&self) -> impl Iterator<Item = (State, Tally<'_>)> {
        self.states.iter().zip(self.numbers.chunks_exact(self.row_length)).map(|(state, row)| {
            let (sums, by_wounds) = row.split_at(SUMS);
            let [weight, wounds, might_on_wounds, might_on_fate] =
                std::array::from_fn(|place| sums[place]);
            (*state, Tally { weight, wounds, might_on_wounds, might_on_fate, by_wounds })
        })
    }

    pub fn add(&mut self, state: State, from: Tally, step: Step) {
        if step.chance == 0.0 {
            return;
        }
        let start = *self.starts.entry(state.key()).or_insert_with(|| {
            self.states.push(state);
            let start = self.numbers.len();
            self.numbers.resize(start + self.row_length, 0.0);
            start
        });
        let (sums, by_wounds) = self.numbers[start..][..self.row_length].split_at_mut(SUMS);
        let added = [
            from.weight,
            from.wounds + from.weight * f64::from(step.wounds),
            from.might_on_wounds + from.weight * f64::from(step.striker_spends),
            from.might_on_fate + from.weight * f64::from(step.target_spends),
        ];
        let add = |(sum, added): (&mut f64, &f64)| *sum += step.chance * added;
        sums.iter_mut().zip(&added).for_each(add);
        by_wounds.iter_mut().skip(step.wounds.into()).zip(from.by_wounds).for_each(add);
    }
}
