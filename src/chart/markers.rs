//! Labelled places on the horizontal axis. The labels stand in one row above the plot, in the order
//! of their places, so that neither they nor their lines can cross.

use tiny_skia::Point;

use super::axes::Scale;
use super::colour::{CARD, INK};
use super::scene::{Align, Area, Scene};
use super::text::{NOTE, Text, widest};
use crate::report::Marker;

const MOST_MARKERS: usize = 4;
const BETWEEN_LABELS: f32 = 26.0;
/// The room for a line to slant from its label to its place.
const LEAD: f32 = 16.0;

struct Label {
    lines: Vec<Text>,
    width: f32,
    left: f32,
    /// `None` for a place past either end of the axis.
    points_at: Option<f32>,
}

/// Writes the labels, and gives the places that [`rule`] is to carry down through the plot.
pub(super) fn label(scene: &mut Scene, markers: &[Marker], scale: Scale) -> Vec<f32> {
    let labels = placed(markers, scale, scene);
    let Some(lines) = labels.iter().map(|label| label.lines.len()).max() else { return Vec::new() };
    let under = scene.bottom + lines as f32 * NOTE.line_height();
    scene.bottom = under + LEAD;
    let places = labels.into_iter().filter_map(|label| {
        let (middle, top) =
            (label.left + label.width / 2.0, under - label.lines.len() as f32 * NOTE.line_height());
        scene.paragraph(label.lines, middle, top, Align::Centre);
        let x = label.points_at?;
        let reach = (label.width / 2.0 - 8.0).max(0.0);
        let from = Point::from_xy(x.clamp(middle - reach, middle + reach).round(), under + 2.0);
        scene.line(&[from, Point::from_xy(x, under + LEAD)], 2.0, INK);
        Some(x)
    });
    places.collect()
}

/// A dark edge keeps the line clear of whatever colour it crosses.
pub(super) fn rule(scene: &mut Scene, places: &[f32], plot: Area) {
    for (half, colour) in [(2.0, CARD), (1.0, INK)] {
        for x in places {
            scene.block(Area { left: x - half, right: x + half, ..plot }, colour);
        }
    }
}

fn placed(markers: &[Marker], scale: Scale, scene: &Scene) -> Vec<Label> {
    let mut markers: Vec<_> =
        markers.iter().filter(|marker| !marker.at.is_nan()).take(MOST_MARKERS).collect();
    markers.sort_by(|one, other| one.at.total_cmp(&other.at));
    let worded = |marker: &&Marker| match marker.at {
        at if at < scale.low => format!("← {}", marker.label),
        at if at > scale.high => format!("{} →", marker.label),
        _ => marker.label.clone(),
    };
    let words: Vec<String> = markers.iter().map(worded).collect();
    let room = scene.width() - BETWEEN_LABELS * (markers.len() as f32 - 1.0);
    let all_fit = words.iter().map(|words| NOTE.text(words).width).sum::<f32>() <= room;
    let most = if all_fit { room } else { room / markers.len() as f32 };
    let labels = markers.iter().zip(&words).map(|(marker, words)| {
        let (lines, x) = (NOTE.wrap(words, most, 2), scale.x(marker.at).round());
        let width = widest(&lines);
        let points_at = (scale.low..=scale.high).contains(&marker.at).then_some(x);
        Label { lines, width, left: x - width / 2.0, points_at }
    });
    let mut labels: Vec<Label> = labels.collect();
    separate(&mut labels, scene);
    labels
}

/// Neighbours give way to each other by halves, and then all are pushed inside the margins.
fn separate(labels: &mut [Label], scene: &Scene) {
    for index in 1..labels.len() {
        let before = &labels[index - 1];
        let overlap = (before.left + before.width + BETWEEN_LABELS - labels[index].left).max(0.0);
        labels[index - 1].left -= overlap / 2.0;
        labels[index].left += overlap / 2.0;
    }
    let mut edge = scene.left;
    for label in labels.iter_mut() {
        label.left = label.left.max(edge);
        edge = label.left + label.width + BETWEEN_LABELS;
    }
    edge = scene.right;
    for label in labels.iter_mut().rev() {
        label.left = label.left.min(edge - label.width);
        edge = label.left - BETWEEN_LABELS;
    }
}
