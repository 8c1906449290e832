//! Chances, distributions and the arithmetic on them.

mod chance;
mod distribution;

pub(crate) use chance::Chance;
pub(crate) use distribution::Distribution;

/// Two sums that are equal on paper differ by less than this in floating point.
pub(crate) const ROUNDING: f64 = 1e-12;
