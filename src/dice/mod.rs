//! Chances, distributions and the arithmetic on them.

mod chain;
mod chance;
mod distribution;

pub(crate) use chain::{Chain, Choice, Fate, Moves, To};
pub(crate) use chance::{Chance, ROUNDING};
pub(crate) use distribution::Distribution;
