//! The odds in words and pictures.

mod advice;
mod caveats;
mod details;
mod names;
mod rolls;
mod summary;
mod words;

pub use details::working;
pub use summary::{facts, score};

use super::question::{Aim, Kind, Question};
use super::{Odds, notation, rules, unused, wording};
