//! Chances, distributions and the arithmetic on them.

mod chain;
mod chance;
mod distribution;
mod states;

pub(crate) use chain::{Absorption, Chain, Choice, Moves, To};
pub(crate) use chance::{Chance, ROUNDING};
pub(crate) use distribution::Distribution;
pub(crate) use states::States;
