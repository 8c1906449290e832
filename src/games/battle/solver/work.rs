//! What one solve has spent: time, memory, and the chances that it let go.

use std::cell::Cell;

use crate::budget::{Budget, Overrun};
use crate::games::battle::question::Question;
use crate::games::battle::side::Side;

/// A chance is dropped if it is under this, shared out over every pair of unit counts. Tails fall
/// away so fast that a battle then loses under 1e-12 in all, and what is kept never multiplies down
/// to a subnormal number, which is slow.
const NEGLIGIBLE_IN_ALL: f64 = 3e-15;
const NEVER_NEGLIGIBLE: f64 = 2e-18;
/// Low luck reaches few states and often makes a result certain, so all but underflow is kept.
const NEGLIGIBLE_IN_LOW_LUCK: f64 = 1e-200;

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
    pub fn new(question: &Question, budget: &'a Budget) -> Self {
        let counts = Side::BOTH.map(|side| f64::from(question.fighting_units(side).total()) + 1.0);
        let negligible = match question.low_luck {
            true => NEGLIGIBLE_IN_LOW_LUCK,
            false => (NEGLIGIBLE_IN_ALL / (counts[0] * counts[1])).min(NEVER_NEGLIGIBLE),
        };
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
    pub fn without_tails(&self, chances: &[f64], weight: f64) -> std::ops::Range<usize> {
        let counts = |chance: &f64| !self.drops(chance * weight);
        let Some(start) = chances.iter().position(counts) else { return 0..0 };
        start..chances.iter().rposition(counts).map_or(start, |last| last + 1)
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
