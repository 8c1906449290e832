//! From a unit and the attacks on it to the odds.

mod course;
mod opening;
mod siege;
mod timeline;

pub use opening::{CounterStrike, Opening, Split};
pub use siege::{Candidate, Siege, turns_to_kill};
pub use timeline::{Moment, Timeline, TurnHarm};
