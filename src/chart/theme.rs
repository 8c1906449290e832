//! Sizes and styles of text.

use super::colour::{INK, MUTED};
use super::text::{Style, Weight};

/// A phone shows this at about 330 points, which makes the smallest text 11 points.
pub(super) const WIDTH: usize = 720;
pub(super) const MARGIN: f32 = 24.0;

pub(super) const TITLE: Style = Style { size: 30, weight: Weight::Bold, colour: INK };
pub(super) const SUBTITLE: Style = Style { size: 25, ..TITLE };
pub(super) const LABEL: Style = Style { size: 27, weight: Weight::Regular, colour: INK };
pub(super) const FIGURE: Style = Style { weight: Weight::Bold, ..LABEL };
pub(super) const SMALL: Style = Style { size: 24, weight: Weight::Regular, colour: MUTED };
pub(super) const NOTE: Style = Style { size: 25, ..LABEL };
