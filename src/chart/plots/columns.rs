use std::ops::RangeInclusive;

use crate::chart::axes::Scale;
use crate::chart::colour::{CARD, Colour, INK};
use crate::chart::scene::{Area, Scene, share};
use crate::chart::text::{SMALL, Text, widest};
use crate::chart::{axes, markers};
use crate::report::{Column, Marker};

/// A long list loses this much of its chance at each end, where the columns would be unseen.
const UNSEEN: f64 = 0.002;
/// A list of up to this many is shown whole.
const FEW: usize = 11;
const DISTINCT: f32 = 10.0;
const WIDEST_COLUMN: f32 = 96.0;
/// Keeps the levels' labels short, however small the chances are.
const LOWEST_PEAK: f64 = 1e-6;

pub(super) fn are_drawable(columns: &[Column]) -> bool {
    columns.iter().any(|column| column.chance > 0.0)
        && columns.iter().all(|column| (column.at as f64).abs() < axes::FURTHEST)
}

pub(super) fn lay_out(
    columns: &[Column],
    captions: &[String],
    marked: &[Marker],
    scene: &mut Scene,
) {
    let span = axes::widened(seen(columns), marked.iter().map(|marker| marker.at));
    let shown = columns.iter().filter(|column| span.contains(&(column.at as f64)));
    let shown: Vec<Column> =
        shown.map(|column| Column { chance: share(column.chance), ..*column }).collect();
    let peak = shown.iter().map(|column| column.chance).fold(LOWEST_PEAK, f64::max);

    let (whole_width, height) =
        (Scale::of_wholes(&span, scene.left, scene.right), scene.plot_height);
    let is_settled = columns.iter().filter(|column| column.chance > 0.0).count() == 1;
    let figures = figures(&shown, is_settled, whole_width.unit());
    let levels =
        if figures.is_some() { Vec::new() } else { axes::levels(peak, f64::from(height) / 55.0) };
    let left = if figures.is_some() { scene.left } else { scene.left + axes::gutter(&levels) };
    let scale = Scale { left, ..whole_width };
    let places = markers::label(scene, marked, scale);
    let headroom = SMALL.line_height() * if figures.is_some() { 1.1 } else { 0.5 };
    let plot = Area { left, top: scene.bottom, right: scene.right, bottom: scene.bottom + height };
    let y = |chance: f64| plot.bottom - (chance / peak) as f32 * (height - headroom);

    axes::rule(scene, levels, y, plot);
    let width = match scale.unit() {
        unit if unit < 5.0 => unit + 1.0,
        unit => (unit - (unit * 0.14).max(1.5)).min(WIDEST_COLUMN).round(),
    };
    // A marker runs behind columns that are wide enough to pick out, and over a smooth hill.
    let (behind, over) = places.split_at(if width >= DISTINCT { places.len() } else { 0 });
    markers::rule(scene, behind, plot);
    for column in tallest_at_each_pixel(&shown, scale).filter(|column| column.chance > 0.0) {
        let left = (scale.x(column.at as f64) - width / 2.0).round();
        let top = y(column.chance).min(plot.bottom - 1.0);
        scene.block(Area { left, top, right: left + width, ..plot }, Colour::of(column.tint));
    }
    markers::rule(scene, over, plot);
    for (column, figure) in shown.iter().zip(figures.into_iter().flatten()) {
        let (left, line) = (scale.x(column.at as f64) - figure.width / 2.0, SMALL.line_height());
        let area = Area::sized(left, y(column.chance) - line - 2.0, figure.width, line);
        scene.block(Area { bottom: area.bottom + 2.0, ..area }, CARD);
        scene.text_within(figure, area);
    }
    axes::base(scene, plot, scale, &span, captions);
}

fn seen(columns: &[Column]) -> RangeInclusive<f64> {
    let total: f64 = columns.iter().map(|column| share(column.chance)).sum();
    let is_past_the_tail = || {
        let mut tail = 0.0;
        move |column: &&Column| {
            tail += share(column.chance);
            columns.len() <= FEW || tail >= UNSEEN * total
        }
    };
    let at = |column: Option<&Column>| column.map_or(0.0, |column| column.at as f64);
    let first = at(columns.iter().find(is_past_the_tail()));
    let last = at(columns.iter().rev().find(is_past_the_tail()));
    first.min(last)..=first.max(last)
}

/// Each column's chance in words, if there is room for them all.
fn figures(columns: &[Column], is_settled: bool, room: f32) -> Option<Vec<Text>> {
    let figure = |column: &Column| match column.chance * 100.0 {
        0.0 => String::new(),
        100.0 if is_settled => "100%".to_owned(),
        ..0.95 => "<1%".to_owned(),
        99.05.. => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    };
    let is_in_order = columns.is_sorted_by(|one, next| one.at < next.at);
    let figures: Vec<Text> = (columns.len() <= 2 * FEW && is_in_order).then(|| {
        columns.iter().map(|column| SMALL.coloured(INK).text(&figure(column))).collect()
    })?;
    (widest(&figures) + 4.0 <= room).then_some(figures)
}

fn tallest_at_each_pixel(columns: &[Column], scale: Scale) -> impl Iterator<Item = &Column> {
    let pixel = move |column: &Column| scale.x(column.at as f64) as i32;
    let runs = columns.chunk_by(move |one, next| pixel(one) == pixel(next));
    runs.filter_map(|run| run.iter().max_by(|one, other| one.chance.total_cmp(&other.chance)))
}
