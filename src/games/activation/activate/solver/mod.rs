//! Follows a turn, one commander or unit after another.

mod actor;
mod member;
mod order;
mod run;
mod spread;
mod turn;

pub use member::{Member, moves_per_pass};
pub use order::{BestOrder, best_order};
pub use spread::Spread;
pub use turn::{Part, Turn};
