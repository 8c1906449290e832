use tiny_skia::Point as Pixel;

use crate::chart::axes::{Level, Scale};
use crate::chart::colour::{BLUE, CARD, INK, ORANGE};
use crate::chart::scene::{Area, Scene, share};
use crate::chart::text::{NOTE, SMALL, Style};
use crate::chart::{axes, markers};
use crate::report::{Marker, Point};

/// Keeps the dots at each end inside the plot.
const INSET: f32 = 16.0;
const DOT: f32 = 6.0;
const DASH: f32 = 12.0;

pub(super) fn is_drawable(point: &Point) -> bool {
    point.at.abs() < axes::FURTHEST && !point.chance.is_nan()
}

pub(super) fn lay_out(
    points: &[Point],
    caption: &str,
    marked: &[Marker],
    target: Option<f64>,
    scene: &mut Scene,
) {
    let points: Vec<Point> = points.iter().copied().filter(is_drawable).collect();
    let places = || points.iter().map(|point| point.at);
    let data = places().fold(f64::MAX, f64::min).floor()..=places().fold(f64::MIN, f64::max).ceil();
    let span = axes::widened(data, marked.iter().map(|marker| marker.at));
    let (height, headroom) = (scene.plot_height, SMALL.line_height() / 2.0);
    let levels = levels(target.map(share), height - headroom);
    let left = scene.left + axes::gutter(&levels);
    let padding = if span.start() == span.end() { 1.0 } else { 0.0 };
    let (low, high) = (span.start() - padding, span.end() + padding);
    let scale = Scale { low, high, left: left + INSET, right: scene.right - INSET };
    let places = markers::label(scene, marked, scale);
    let plot = Area { left, top: scene.bottom, right: scene.right, bottom: scene.bottom + height };
    let y = |chance: f64| plot.bottom - share(chance) as f32 * (height - headroom);

    let mut pixels: Vec<Pixel> =
        points.iter().map(|point| Pixel::from_xy(scale.x(point.at), y(point.chance))).collect();
    pixels.dedup_by(|next, kept| (next.x - kept.x).abs() < 2.0);
    shade_under(&pixels, plot, scene);
    axes::rule(scene, levels, y, plot);
    axes::base(scene, plot, scale, &span, &[caption.to_owned()]);
    if let Some(target) = target {
        dashes(y(target), plot, scene);
    }
    markers::rule(scene, &places, plot);
    trace(&pixels, &places, scene);
}

/// The target takes the place of any level that it would crowd.
fn levels(target: Option<f64>, height: f32) -> Vec<Level> {
    let steps = if height > 200.0 { 4 } else { 2 };
    let label = |chance: f64| format!("{}%", (chance * 1e6).round() / 1e4);
    let is_clear = |chance: &f64| {
        target
            .is_none_or(|target| (target - chance).abs() as f32 * height > NOTE.line_height() + 1.0)
    };
    let round = (0..=steps).map(|step| f64::from(step) / f64::from(steps)).filter(is_clear);
    let level = |chance, style: Style| Level { chance, label: style.text(&label(chance)) };
    let target = target.map(|target| level(target, NOTE.coloured(ORANGE)));
    round.map(|chance| level(chance, SMALL)).chain(target).collect()
}

/// In upright strips, which paint far faster than a smooth shape. The line hides their steps.
fn shade_under(pixels: &[Pixel], plot: Area, scene: &mut Scene) {
    const STRIP: usize = 2;
    let shade = CARD.towards(BLUE, 0.16);
    for [from, to] in pixels.array_windows() {
        for left in (from.x.round() as i32..to.x.round() as i32).step_by(STRIP).map(|x| x as f32) {
            let right = (left + STRIP as f32).min(to.x);
            let top = from.y + (to.y - from.y) * (left.midpoint(right) - from.x) / (to.x - from.x);
            scene.block(Area { left, top, right, ..plot }, shade);
        }
    }
}

fn dashes(y: f32, plot: Area, scene: &mut Scene) {
    let starts = (0_u16..).map(|dash| plot.left + f32::from(dash) * DASH * 1.6);
    for left in starts.take_while(|left| left + DASH <= plot.right) {
        scene.block(Area::sized(left, y - 1.5, DASH, 3.0), ORANGE);
    }
}

fn trace(pixels: &[Pixel], marked: &[f32], scene: &mut Scene) {
    // A piece at a time, so that no stencil is as large as the plot.
    for start in (0..pixels.len()).step_by(4) {
        scene.line(&pixels[start..pixels.len().min(start + 5)], 4.0, BLUE);
    }
    let has_room = pixels.len() <= 32;
    for pixel in pixels {
        if marked.contains(&pixel.x.round()) {
            scene.dot(*pixel, DOT + 5.0, INK);
            scene.dot(*pixel, DOT + 1.0, BLUE);
        } else if has_room {
            scene.dot(*pixel, DOT, BLUE);
        }
    }
}
