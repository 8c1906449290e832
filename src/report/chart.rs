//! What a chart shows. How it looks is up to whoever draws it.

use super::{Table, percent};
use crate::dice::Chance;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Chart {
    /// It carries the headline figure, since the picture is what the eye goes to.
    pub title: String,
    /// The picture in words, for those who cannot see it.
    pub alt_text: String,
    /// Drawn one under another.
    pub plots: Vec<Plot>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Plot {
    /// One bar, split into outcomes that sum to 1.
    Shares(Vec<Share>),
    /// The chance of each whole number, in rising order. Unseen tails may be left in.
    Columns {
        columns: Vec<Column>,
        /// One caption for the middle of the axis, or one for each end. With two, the numbers
        /// on the axis lose their sign.
        captions: Vec<String>,
        markers: Vec<Marker>,
    },
    /// A chance against a number, in rising order of the number.
    Curve {
        points: Vec<Point>,
        caption: String,
        markers: Vec<Marker>,
        /// A chance to rule a line at.
        target: Option<f64>,
    },
    /// A choice for each pair of two numbers.
    Map {
        squares: Vec<MapSquare>,
        caption: String,
        /// What each tint means.
        key: Vec<(String, Tint)>,
    },
    /// Things to compare, one under another.
    Bars(Vec<Bar>),
    #[cfg_attr(not(feature = "terminal"), allow(dead_code))]
    HeatMap(Table),
}

/// Whose outcome something is. The first side is Good or the attacker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tint {
    First,
    FirstPale,
    Neutral,
    Second,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Share {
    pub label: String,
    pub chance: Chance,
    pub tint: Tint,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Column {
    pub at: i64,
    pub chance: f64,
    pub tint: Tint,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Point {
    pub at: f64,
    pub chance: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MapSquare {
    pub across: u16,
    pub up: u16,
    pub tint: Tint,
}

/// A labelled place on the horizontal axis, such as "median 11".
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Marker {
    pub at: f64,
    pub label: String,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Bar {
    pub label: String,
    /// From 0 to 1.
    pub length: f64,
    pub figure: String,
    pub tint: Tint,
}

impl Chart {
    pub fn single(title: impl Into<String>, plot: Plot, alt_text: impl Into<String>) -> Self {
        Self { title: title.into(), plots: vec![plot], alt_text: alt_text.into() }
    }

    #[cfg(feature = "terminal")]
    pub(super) fn heat_map(title: &str, table: &Table) -> Self {
        let alt_text = format!("A table, {title}:\n{}", table.lines().join("\n"));
        Self::single(title, Plot::HeatMap(table.clone()), alt_text)
    }
}

impl Share {
    /// "takes it 54.6%, defender wins 17.2%".
    pub fn in_words(shares: &[Self]) -> String {
        let each = shares.iter().map(|share| format!("{} {}", share.label, percent(share.chance)));
        each.collect::<Vec<_>>().join(", ")
    }
}

impl Bar {
    pub fn in_words(bars: &[Self]) -> String {
        let each = bars.iter().map(|bar| format!("{}: {}", bar.label, bar.figure));
        each.collect::<Vec<_>>().join("; ")
    }
}
