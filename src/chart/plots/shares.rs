use crate::chart::colour::{Colour, GRID, INK};
use crate::chart::scene::{Align, Area, Scene};
use crate::chart::text::{FIGURE, SMALL};
use crate::report::{Share, Tint};

const THICKNESS: f32 = 54.0;
/// Parts are told apart by a gap as well as by colour.
const GAP: f32 = 3.0;
/// Whatever can happen is at least this wide.
const THINNEST: f32 = 2.0;
const SWATCH: f32 = 22.0;
const SPACE: f32 = 10.0;
const BETWEEN_KEYS: f32 = 24.0;
/// A sliver smaller than this is left out of the key.
const WORTH_A_KEY: f64 = 0.01;

pub(super) fn lay_out(shares: &[Share], scene: &mut Scene) {
    let bar = Area::sized(scene.left, scene.bottom, scene.width(), THICKNESS);
    split(shares, bar, scene);
    let shown = shares.iter().filter(|share| share.chance.value() >= WORTH_A_KEY);
    key(shown.map(|share| (&*share.label, share.tint)), bar.bottom + SPACE, scene);
}

/// A swatch and a label for each tint, from `top` down.
pub(super) fn key<'a>(
    entries: impl Iterator<Item = (&'a str, Tint)>,
    mut top: f32,
    scene: &mut Scene,
) {
    let (mut left, line) = (scene.left, SMALL.line_height());
    for (label, tint) in entries {
        let label = SMALL.coloured(INK).text(label).cut_to(scene.width() - SWATCH - SPACE);
        let width = SWATCH + SPACE + label.width;
        if left > scene.left && left + width > scene.right {
            (left, top) = (scene.left, top + line);
        }
        let swatch = Area::sized(left, top + (line - SWATCH) / 2.0, SWATCH, SWATCH);
        scene.block(swatch, Colour::of(tint));
        scene.text(label, left + SWATCH + SPACE, top, Align::Left);
        left += width + BETWEEN_KEYS;
    }
    scene.bottom = top + line;
}

fn split(shares: &[Share], bar: Area, scene: &mut Scene) {
    let possible: Vec<_> = shares.iter().filter(|share| !share.chance.is_impossible()).collect();
    let total: f64 = possible.iter().map(|share| share.chance.value()).sum();
    let room = bar.width() + GAP - possible.len() as f32 * (GAP + THINNEST);
    if total <= 0.0 || room < 0.0 {
        return scene.block(bar, GRID);
    }
    let mut left = bar.left;
    for share in possible {
        let width = THINNEST + room * (share.chance.value() / total) as f32;
        let (part, colour) = (Area { left, right: left + width, ..bar }, Colour::of(share.tint));
        scene.block(part, colour);
        let figure = FIGURE.coloured(colour.text()).text(&share.chance.to_string());
        if figure.width + SPACE <= width {
            scene.text_within(figure, part);
        }
        left = part.right + GAP;
    }
}
