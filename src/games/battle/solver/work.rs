//! What one solve has spent: time, memory, and the chances that it let go.

use std::cell::Cell;
use std::ops::Range;

use crate::budget::{Budget, Overrun};
use crate::games::battle::question::Question;
use crate::games::battle::side::Side;
use crate::games::battle::unit::Unit;

/// A first guess at what a battle may lose, to share out over its states.
const SHARED_OUT: f64 = 2e-13;
const NEVER_NEGLIGIBLE: f64 = 1e-17;
/// Low luck reaches few states and often makes a result certain, so all but underflow is kept.
const NEGLIGIBLE_IN_LOW_LUCK: f64 = 1e-200;

/// The chance under which a state is not worth following. Dropping it also keeps products from
/// sinking to subnormal numbers, which are slow.
pub(super) fn negligible(question: &Question) -> f64 {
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
pub(super) struct Work<'a> {
    budget: &'a Budget,
    bytes: Cell<usize>,
    negligible: f64,
    has_trimmed: Cell<bool>,
}

/// Memory that counts against the budget until this is dropped.
#[derive(Debug)]
pub(super) struct Held<'a> {
    work: &'a Work<'a>,
    bytes: usize,
}

impl<'a> Work<'a> {
    pub fn new(budget: &'a Budget, negligible: f64) -> Self {
        Self { budget, bytes: Cell::new(0), negligible, has_trimmed: Cell::new(false) }
    }

    pub fn poll(&self) -> Result<(), Overrun> {
        self.budget.poll()
    }

    pub fn holding_nothing(&'a self) -> Held<'a> {
        Held { work: self, bytes: 0 }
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
        let floor = self.negligible / weight;
        let start = chances.iter().position(|chance| *chance >= floor).unwrap_or(chances.len());
        let end =
            chances.iter().rposition(|chance| *chance >= floor).map_or(start, |last| last + 1);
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

impl Held<'_> {
    /// Asks for room for `count` more of `T`. Call it before allocating them.
    pub fn grow<T>(&mut self, count: usize) -> Result<(), Overrun> {
        let bytes = count * size_of::<T>();
        self.work.budget.hold(self.work.bytes.get() + bytes)?;
        self.work.bytes.update(|held| held + bytes);
        self.bytes += bytes;
        Ok(())
    }

    pub fn release<T>(&mut self, count: usize) {
        let bytes = count * size_of::<T>();
        self.work.bytes.update(|held| held - bytes);
        self.bytes -= bytes;
    }

    /// Makes room for `more` in `list`, in large steps.
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Overrun> {
        if list.len() + more > list.capacity() {
            let wanted = more.max(list.len() / 2).max(64);
            self.grow::<T>(list.len() + wanted - list.capacity())?;
            list.reserve_exact(wanted);
        }
        Ok(())
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.release::<u8>(self.bytes);
    }
}
