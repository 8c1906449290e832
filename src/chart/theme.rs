//! Sizes and styles of text.

use super::colour::{INK, MUTED};
use super::text::{Style, Weight};

/// A phone shows this at about 286 points, which makes the smallest text 11 points.
pub(super) const WIDTH: usize = 720;
pub(super) const MARGIN: f32 = 20.0;

pub(super) const TITLE: Style = Style { size: 36, weight: Weight::Bold, colour: INK };
pub(super) const LONG_TITLE: Style = Style { size: 29, ..TITLE };
pub(super) const LABEL: Style = Style { size: 29, weight: Weight::Regular, colour: INK };
pub(super) const FIGURE: Style = Style { weight: Weight::Bold, ..LABEL };
pub(super) const SMALL: Style = Style { size: 28, weight: Weight::Regular, colour: MUTED };
pub(super) const NOTE: Style = Style { size: 28, ..LABEL };
