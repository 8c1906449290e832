//! The frame that columns and curves share: numbers along the bottom, and chances up the side.

use std::ops::RangeInclusive;

use super::colour::{GREY, GRID};
use super::scene::{Align, Area, Scene};
use super::text::{SMALL, Text, widest};
use crate::report::Figure;

/// Past this, floating point cannot place neighbouring numbers to the pixel.
pub(super) const FURTHEST: f64 = 1e12;
const BESIDE_LABEL: f32 = 10.0;
const BETWEEN_NUMBERS: f32 = 22.0;
const TICK: f32 = 6.0;

/// Places numbers between two edges.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    pub left: f32,
    pub right: f32,
}

/// A level of chance to rule a line at.
pub(super) struct Level {
    pub chance: f64,
    pub label: Text,
}

impl Scale {
    /// Gives each whole number of `span` the same width.
    pub fn of_wholes(span: &RangeInclusive<f64>, left: f32, right: f32) -> Self {
        Self { low: span.start() - 0.5, high: span.end() + 0.5, left, right }
    }

    pub fn x(self, at: f64) -> f32 {
        let share = ((at - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        self.left + share as f32 * (self.right - self.left)
    }

    /// The width of one whole number.
    pub fn unit(self) -> f32 {
        (f64::from(self.right - self.left) / (self.high - self.low)) as f32
    }
}

/// The span of an axis, widened to take in each place that would not squeeze the data too much.
pub(super) fn widened(
    data: RangeInclusive<f64>,
    places: impl Iterator<Item = f64>,
) -> RangeInclusive<f64> {
    let (low, high) = data.into_inner();
    let reach = (high - low).max(8.0);
    let near = places.filter(|at| (low - reach..=high + reach).contains(at));
    near.fold(low..=high, |span, at| span.start().min(at.floor())..=span.end().max(at.ceil()))
}

/// 1, 2, 5, 10, 20 and so on, from the first that is at least `least`.
pub(super) fn round_steps(least: f64) -> impl Iterator<Item = f64> {
    let power = least.log10().floor() as i32;
    let steps = (power..power + 20)
        .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.filter(move |step| *step >= least * (1.0 - 1e-9))
}

/// Round levels from nothing up to `highest`, about `count` of them.
pub(super) fn levels(highest: f64, count: f64) -> Vec<Level> {
    let step = round_steps(highest / count).next().unwrap_or(highest);
    let places = (-(step * 100.0).log10() - 1e-9).ceil().max(0.0) as usize;
    let level = |index: u32| {
        let chance = f64::from(index) * step;
        let places = if index == 0 { 0 } else { places };
        Level { chance, label: SMALL.text(&format!("{:.places$}%", chance * 100.0)) }
    };
    (0..=(highest / step + 1e-9) as u32).map(level).collect()
}

/// The room that these labels take beside a plot.
pub(super) fn gutter(levels: &[Level]) -> f32 {
    widest(levels.iter().map(|level| &level.label)) + BESIDE_LABEL
}

/// `y` gives the height of a level.
pub(super) fn rule(scene: &mut Scene, levels: Vec<Level>, y: impl Fn(f64) -> f32, plot: Area) {
    for Level { chance, label } in levels {
        let y = y(chance);
        scene.block(Area { top: y - 1.0, bottom: y + 1.0, ..plot }, GRID);
        let top = y - label.style.line_height() / 2.0;
        scene.text(label, plot.left - BESIDE_LABEL, top, Align::Right);
    }
}

/// The base line of `plot`, the whole numbers of `span` that there is room for, and the captions.
pub(super) fn base(
    scene: &mut Scene,
    plot: Area,
    scale: Scale,
    span: &RangeInclusive<f64>,
    captions: &[String],
) {
    scene.block(Area { top: plot.bottom, bottom: plot.bottom + 2.0, ..plot }, GREY);
    let is_two_sided = captions.len() > 1;
    let label = |at: f64| SMALL.text(&number(if is_two_sided { at.abs() } else { at }));
    let room = widest(&[label(*span.start()), label(*span.end())]) + BETWEEN_NUMBERS;
    let step = round_steps(f64::from(room / scale.unit()).max(1.0)).next().unwrap_or(f64::MAX);
    // Clear of the label of the lowest level, which hangs below the line.
    let top = plot.bottom + TICK + 3.0;
    let mut free_from = plot.left - BESIDE_LABEL;
    let first = (span.start() / step).ceil();
    for at in
        (0..100).map(|index| (first + f64::from(index)) * step).take_while(|at| at <= span.end())
    {
        let (x, label) = (scale.x(at), label(at));
        let half = label.width / 2.0;
        if x - half >= free_from && x + half <= scene.right + BESIDE_LABEL {
            free_from = x + half + BESIDE_LABEL;
            scene.block(Area::sized(x - 1.0, plot.bottom, 2.0, TICK + 2.0), GREY);
            scene.text(label, x, top, Align::Centre);
        }
    }
    // Where only one side's numbers are in view, the other's caption would seem to label them.
    let captions = match captions {
        [.., high] if *span.start() > 0.0 => std::slice::from_ref(high),
        [low, ..] if *span.end() < 0.0 => std::slice::from_ref(low),
        all => all,
    };
    scene.bottom = write_captions(scene, captions, plot, top + SMALL.line_height());
}

fn write_captions(scene: &mut Scene, captions: &[String], plot: Area, top: f32) -> f32 {
    match captions {
        [] => top,
        [only] => {
            scene.paragraph(SMALL.wrap(only, plot.width(), 2), plot.middle(), top, Align::Centre)
        }
        [low, .., high] => {
            let half = (plot.width() - BETWEEN_NUMBERS) / 2.0;
            let low = SMALL.wrap(&format!("← {low}"), half, 2);
            let high = SMALL.wrap(&format!("{high} →"), half, 2);
            let bottom = scene.paragraph(low, plot.left, top, Align::Left);
            bottom.max(scene.paragraph(high, plot.right, top, Align::Right))
        }
    }
}

fn number(value: f64) -> String {
    if value.abs() < 1e7 { Figure::Count(value).to_string() } else { format!("{value:.1e}") }
}
