//! The rulesets, their dice, and the commanders and units that roll them.

mod dice;
mod group;
mod ruleset;

pub use dice::{Dice, Direction, Test, Totals};
pub use group::{Group, MOST_GROUPS, MOST_UNITS, Target, written};
pub use ruleset::{Rating, Rules, Tally};
