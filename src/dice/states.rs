//! The states that a solver has met, numbered in the order found.

use std::hash::Hash;
use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::budget::{Budget, Held, Overrun};

/// Asking for memory reads the clock, so it is done for this many states at a time.
const BATCH: usize = 16;

/// Its memory counts against the budget for as long as it lives.
pub(crate) struct States<'a, State> {
    all: IndexSet<State, FxBuildHasher>,
    /// The memory for one state, with whatever its solver keeps beside it.
    bytes_each: usize,
    visited: usize,
    pub held: Held<'a>,
}

impl<'a, State: Hash + Eq> States<'a, State> {
    pub fn new(bytes_each: usize, budget: &'a Budget) -> Self {
        Self { all: IndexSet::default(), bytes_each, visited: 0, held: budget.holding_nothing() }
    }

    /// A state that is new gets the next number.
    pub fn number(&mut self, state: State) -> Result<usize, Overrun> {
        let (number, is_new) = self.all.insert_full(state);
        if is_new && number.is_multiple_of(BATCH) {
            self.held.grow::<u8>(BATCH * self.bytes_each)?;
        }
        Ok(number)
    }

    /// The number of the oldest state that this has not yet given.
    pub fn visit(&mut self) -> Option<usize> {
        let next = Some(self.visited).filter(|next| *next < self.all.len())?;
        self.visited += 1;
        Some(next)
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }
}

impl<State> Index<usize> for States<'_, State> {
    type Output = State;

    fn index(&self, number: usize) -> &State {
        &self.all[number]
    }
}
