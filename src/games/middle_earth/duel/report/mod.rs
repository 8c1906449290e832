//! The odds in words and pictures.

mod advice;
mod assumptions;
mod chart;
mod choices;
mod details;
mod fates;
mod lasting;
mod rolls;
mod summary;
mod unused;
mod warnings;
mod working;

pub use fates::goal;
pub use summary::{report, standing};
pub use working::working;
