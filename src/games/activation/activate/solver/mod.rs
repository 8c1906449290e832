//! Follows a turn, one commander or unit after another.

pub mod actor;
pub mod order;
pub mod spread;
pub mod turn;
