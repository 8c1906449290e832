//! The states that the strikes so far can have led to, with what was tallied on the way.

use rustc_hash::FxHashMap;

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
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub weight: f64,
    pub wounds: f64,
    pub might_on_wounds: f64,
    pub might_on_fate: f64,
}

/// A tally for each state.
#[derive(Debug, Clone, Default)]
pub struct Spread {
    /// In the order that they were reached, so that sums come out the same on every run.
    rows: Vec<(State, Tally)>,
    places: FxHashMap<u64, usize>,
}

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

impl Tally {
    pub const START: Self =
        Self { weight: 1.0, wounds: 0.0, might_on_wounds: 0.0, might_on_fate: 0.0 };
}

impl Spread {
    pub fn bytes(&self) -> usize {
        self.rows.capacity() * size_of::<(State, Tally)>()
            + self.places.capacity() * size_of::<(u64, usize)>()
    }

    pub fn iter(&self) -> impl Iterator<Item = (State, Tally)> {
        self.rows.iter().copied()
    }

    pub fn add(&mut self, state: State, from: Tally, step: Step) {
        if step.chance == 0.0 {
            return;
        }
        let place = *self.places.entry(state.key()).or_insert_with(|| {
            self.rows.push((state, Tally::default()));
            self.rows.len() - 1
        });
        let (_, sums) = &mut self.rows[place];
        sums.weight += step.chance * from.weight;
        sums.wounds += step.chance * (from.wounds + from.weight * f64::from(step.wounds));
        sums.might_on_wounds +=
            step.chance * (from.might_on_wounds + from.weight * f64::from(step.striker_spends));
        sums.might_on_fate +=
            step.chance * (from.might_on_fate + from.weight * f64::from(step.target_spends));
    }
}
