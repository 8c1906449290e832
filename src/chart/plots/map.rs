use super::shares;
use crate::chart::axes::{self, Level, Scale};
use crate::chart::colour::Colour;
use crate::chart::scene::{Area, Scene};
use crate::chart::text::SMALL;
use crate::report::{MapSquare, Tint};

/// Squares that are at least this large stand apart.
const SMALLEST_WITH_A_GAP: f32 = 10.0;
const GAP: f32 = 2.0;
/// A map has no other plot to share the room with.
const TALLER: f32 = 1.2;

pub(super) fn lay_out(
    squares: &[MapSquare],
    caption: &str,
    key: &[(String, Tint)],
    scene: &mut Scene,
) {
    shares::key(key.iter().map(|(label, tint)| (&**label, *tint)), scene.bottom, scene);
    let span = |number: fn(&MapSquare) -> u16| {
        let numbers = || squares.iter().map(number).map(f64::from);
        numbers().fold(f64::MAX, f64::min)..=numbers().fold(0.0, f64::max)
    };
    let (across, up) = (span(|square| square.across), span(|square| square.up));
    let top = scene.bottom + SMALL.line_height() / 2.0;
    let height = scene.plot_height * TALLER - SMALL.line_height();
    let row = height / (up.end() - up.start() + 1.0) as f32;
    let y = |at: f64| top + (up.end() - at + 0.5) as f32 * row;

    let least_step = f64::from((SMALL.line_height() + GAP) / row).max(1.0);
    let step = axes::round_steps(least_step).next().unwrap_or(1.0);
    let numbers = (0..).map(|index| ((up.start() / step).ceil() + f64::from(index)) * step);
    let level = |at: f64| Level { chance: at, label: SMALL.text(&at.to_string()) };
    let levels: Vec<_> = numbers.take_while(|at| at <= up.end()).map(level).collect();
    let left = scene.left + axes::gutter(&levels);
    let plot = Area { left, top, right: scene.right, bottom: top + height };
    axes::rule(scene, levels, y, plot);
    let scale = Scale::of_wholes(&across, plot.left, plot.right);
    let gap = if row.min(scale.unit()) >= SMALLEST_WITH_A_GAP { GAP } else { 0.0 };
    // Squares with no gap between them are drawn as one strip, since there may be many thousands.
    let joins = |one: &MapSquare, next: &MapSquare| {
        gap == 0.0 && *next == MapSquare { across: one.across + 1, ..*one }
    };
    for strip in squares.chunk_by(joins) {
        let (first, middle) = (f64::from(strip[0].across), y(strip[0].up.into()));
        let area = Area {
            left: scale.x(first - 0.5).round(),
            right: scale.x(first + strip.len() as f64 - 0.5).round() - gap,
            top: (middle - row / 2.0).round(),
            bottom: (middle + row / 2.0).round() - gap,
        };
        scene.block(area, Colour::of(strip[0].tint));
    }
    axes::base(scene, plot, scale, &across, &[caption.to_owned()]);
}
