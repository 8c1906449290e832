//! What an answer says, in no medium.
//!
//! All text here is plain, but for `code spans` between backticks. Typed text has had its own
//! backticks taken out, so a front end can escape everything else.

mod chart;
mod content;
mod figures;
mod table;
mod text;
mod unused;

pub(crate) use chart::{Bar, Chart, Column, Marker, Panel, Plot, Point, Share, Tint};
pub(crate) use content::{Body, Example, Report, Section};
pub(crate) use figures::{counted, decimal, fraction, grouped, percent, percent_with_odds};
pub(crate) use table::{Cell, Table};
pub(crate) use unused::Unused;
