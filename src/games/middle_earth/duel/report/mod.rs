//! The odds in words and pictures.

mod assumptions;
mod chart;
mod details;
mod fates;
mod rolls;
mod summary;
mod unused;
mod working;

pub use fates::does;
pub use summary::{report, standing};
pub use working::working;
