//! What an answer says, in no medium.
//!
//! All text here is plain, but for `code spans` between backticks and [`bold`] figures. Typed text
//! can hold neither mark, so a front end can escape everything else.

mod chart;
mod content;
mod figures;
mod table;
mod text;
mod unused;

pub(crate) use chart::{Bar, Chart, Column, MapSquare, Marker, Plot, Point, Share, Tint};
pub(crate) use content::{Body, Example, Report, Section};
pub(crate) use figures::{
    BOLD, bold, bold_percent, counted, decimal, fraction, fractions, grouped, percent,
    percent_with_odds, significant,
};
pub(crate) use table::{Cell, Table};
pub(crate) use unused::Unused;
