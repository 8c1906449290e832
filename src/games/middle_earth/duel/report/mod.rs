//! The odds in words and pictures.

mod chart;
mod rolls;
mod summary;
mod unused;
mod working;

pub use summary::{report, standing};
pub use working::working;
