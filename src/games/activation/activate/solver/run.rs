//! Rolls made one after another until one fails.

use super::spread::Progress;
use crate::dice::Chance;

/// Smaller chances are dropped, since arithmetic on subnormal numbers is a hundred times slower.
pub const NEGLIGIBLE: f64 = 1e-290;

#[derive(Debug, Clone, Copy)]
pub struct Roll {
    pub pass: Chance,
    /// The chance that a failure of this roll ends the turn as well as the run.
    pub fatal: Chance,
}

/// The chance of each way that a run can end with one count.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome {
    /// With the army's re-roll still in hand.
    pub holds_on: f64,
    pub carries_on: f64,
    pub ends_turn: f64,
}

/// The chance of coming to a roll with no re-roll in hand, with one and with two.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rolling(pub [f64; 3]);

/// A commander with no end of units.
#[derive(Debug, Clone)]
pub struct Endless {
    /// For one unit. They repeat for the next.
    pub rolls: Vec<Roll>,
    pub rerolls: usize,
}

impl Outcome {
    pub fn chance(self) -> f64 {
        self.holds_on + self.carries_on + self.ends_turn
    }

    pub fn add_to(self, progress: &mut Progress, count: usize, weight: f64) {
        progress.holding[count] += weight * self.holds_on;
        progress.going[count] += weight * self.carries_on;
        progress.ended[count] += weight * self.ends_turn;
    }
}

impl Roll {
    fn failing(self, chance: f64) -> Outcome {
        let (ends_turn, carries_on) = (self.fatal.value(), self.fatal.complement().value());
        Outcome { holds_on: 0.0, carries_on: chance * carries_on, ends_turn: chance * ends_turn }
    }
}

impl Rolling {
    pub fn start(rerolls: usize) -> Self {
        Self(std::array::from_fn(|in_hand| f64::from(in_hand == rerolls)))
    }

    /// Makes the roll, keeps what passes, and gives what fails for good. No roll is made thrice.
    pub fn roll(&mut self, roll: Roll) -> Outcome {
        let (pass, fail) = (roll.pass.value(), roll.pass.complement().value());
        let [none, one, two] = self.0;
        let kept = |chance: f64| if chance * pass < NEGLIGIBLE { 0.0 } else { chance * pass };
        self.0 = [none + one * fail, one + two * fail, two].map(kept);
        roll.failing((none + (one + two) * fail) * fail)
    }
}

impl Endless {
    pub fn mean(&self) -> f64 {
        self.mean_from(0, self.rerolls)
    }

    /// After a whole unit the run is back at the roll `first`, so the sum is geometric.
    fn mean_from(&self, first: usize, rerolls: usize) -> f64 {
        let (mut reached, mut gained, mut stopped) = (1.0, 0.0, 0.0);
        for place in (first..self.rolls.len()).chain(0..first) {
            let (pass, next) = (self.rolls[place].pass, (place + 1) % self.rolls.len());
            let (pass, fail) = (pass.value(), pass.complement().value());
            let rerolled = rerolls
                .checked_sub(1)
                .map_or(0.0, |left| pass * (1.0 + self.mean_from(next, left)));
            gained += reached * (pass + fail * rerolled);
            stopped += reached * fail;
            reached *= pass;
        }
        gained / stopped
    }

    /// Carries every count forward at once, so the work is linear in the horizon.
    pub fn add(&self, before: &[f64], after: &mut Progress) {
        let mut rolling = vec![Rolling::default(); self.rolls.len()];
        for (count, arrives) in before.iter().enumerate() {
            rolling[0].0[self.rerolls] += arrives;
            for (at, roll) in rolling.iter_mut().zip(&self.rolls) {
                let is_last = count + 1 == before.len();
                let stops = if is_last { roll.failing(at.0.iter().sum()) } else { at.roll(*roll) };
                stops.add_to(after, count, 1.0);
            }
            rolling.rotate_right(1);
        }
    }
}
