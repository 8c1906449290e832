//! The odds in words and pictures.

mod chart;
mod rolls;
mod summary;
mod unused;
mod working;

pub(super) use summary::{report, standing};
pub(super) use working::working;
