//! Follows a turn, one commander or unit after another.

pub mod actor;
pub mod member;
pub mod order;
mod run;
pub mod spread;
pub mod turn;
