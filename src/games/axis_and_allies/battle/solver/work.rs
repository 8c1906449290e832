//! The budget of one solve, and which chances are too small for it to follow.

use std::cell::Cell;
use std::ops::Range;

use crate::budget::{Budget, Held, Overrun};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::Unit;
use crate::games::sides::Side;

/// A first guess at what a battle may lose, to share out over its states.
const SHARED_OUT: f64 = 2e-13;
const NEVER_NEGLIGIBLE: f64 = 1e-17;
/// Low luck reaches few states and often makes a result certain, so all but underflow is kept.
const NEGLIGIBLE_IN_LOW_LUCK: f64 = 1e-200;
/// Past this, whatever is missing was lost to rounding.
pub const FINEST: f64 = 1e-24;
const STEPS_BETWEEN_POLLS: u64 = 1 << 17;

/// The chance under which a state is not worth following. Dropping it also keeps products from
/// sinking to subnormal numbers, which are slow.
pub fn negligible(question: &Question) -> f64 {
    let forces = |side| {
        let units = question.fighting_units(side);
        let submarines = units[Unit::Submarine];
        f64::from(submarines + 1) * f64::from(units.total() - submarines + 1)
    };
    match question.low_luck {
        true => NEGLIGIBLE_IN_LOW_LUCK,
        false => {
            (SHARED_OUT / forces(Side::Attacker) / forces(Side::Defender)).min(NEVER_NEGLIGIBLE)
        }
    }
}

#[derive(Debug)]
pub struct Work<'a> {
    budget: &'a Budget,
    negligible: f64,
    has_trimmed: Cell<bool>,
    steps: Cell<u64>,
}

impl<'a> Work<'a> {
    pub fn new(budget: &'a Budget, negligible: f64) -> Self {
        Self { budget, negligible, has_trimmed: Cell::new(false), steps: Cell::new(0) }
    }

    pub fn poll(&self) -> Result<(), Overrun> {
        self.budget.poll()
    }

    /// Notes work that was done, in steps of about a nanosecond, and polls now and then.
    #[inline]
    pub fn count(&self, steps: usize) -> Result<(), Overrun> {
        let before = self.steps.replace(self.steps.get() + steps as u64);
        if before / STEPS_BETWEEN_POLLS == self.steps() / STEPS_BETWEEN_POLLS {
            Ok(())
        } else {
            self.poll()
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    pub fn holding_nothing(&self) -> Held<'a> {
        self.budget.holding_nothing()
    }

    /// Whether `chance` is too small to follow. The caller must then drop it.
    #[inline]
    pub fn drops(&self, chance: f64) -> bool {
        let drops = chance < self.negligible;
        if drops && chance > 0.0 {
            self.has_trimmed.set(true);
        }
        drops
    }

    /// The part of `chances` that is left when both tails are dropped, once each is times `weight`.
    #[inline]
    pub fn without_tails(&self, chances: &[f64], weight: f64) -> Range<usize> {
        let counts = |chance: &f64| chance * weight >= self.negligible;
        let start = chances.iter().position(counts).unwrap_or(chances.len());
        let end = chances.iter().rposition(counts).map_or(start, |last| last + 1);
        if !self.has_trimmed() {
            self.has_trimmed
                .set(chances[..start].iter().chain(&chances[end..]).any(|chance| *chance > 0.0));
        }
        start..end
    }

    /// If not, a chance of zero means that the rules forbid it.
    pub fn has_trimmed(&self) -> bool {
        self.has_trimmed.get()
    }
}
