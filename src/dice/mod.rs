//! Chances, distributions and the arithmetic on them.

mod chance;
mod distribution;

pub(crate) use chance::{Chance, ROUNDING};
pub(crate) use distribution::Distribution;
