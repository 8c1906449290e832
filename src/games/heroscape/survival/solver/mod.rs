//! From a unit and the attacks on it to the odds.

mod means;
mod roll;
mod timeline;
mod transition;

pub use means::Means;
pub use roll::{Pool, Roll, Run};
pub use timeline::{Moment, Timeline};
