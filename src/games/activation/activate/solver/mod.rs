//! Follows a turn, one commander or unit after another.

mod actor;
mod member;
mod run;
mod spread;
mod turn;

pub use member::{Member, moves_per_pass};
pub use spread::Spread;
pub use turn::{BestOrder, Part, Turn, best_order};
