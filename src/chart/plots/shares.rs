use crate::chart::colour::{Colour, GRID};
use crate::chart::scene::{Align, Area, Scene};
use crate::chart::theme::{FIGURE, LABEL};
use crate::report::{Share, percent};

const THICKNESS: f32 = 60.0;
/// Parts are told apart by a gap as well as by colour.
const GAP: f32 = 3.0;
/// Whatever can happen is at least this wide.
const THINNEST: f32 = 2.0;
const SWATCH: f32 = 22.0;
const ROW: f32 = 38.0;
const SPACE: f32 = 12.0;

pub(super) fn lay_out(shares: &[Share], scene: &mut Scene) {
    let bar = Area::sized(scene.left, scene.bottom, scene.width(), THICKNESS);
    split(shares, bar, scene);
    scene.bottom = bar.bottom + SPACE;
    for share in shares {
        let (top, figure) =
            (scene.bottom + ROW - LABEL.line_height(), FIGURE.text(&percent(share.chance)));
        let swatch =
            Area::sized(scene.left, top + (LABEL.line_height() - SWATCH) / 2.0, SWATCH, SWATCH);
        let room = scene.right - figure.width - swatch.right - 2.0 * SPACE;
        scene.block(swatch, Colour::of(share.tint));
        scene.text(LABEL.text(&share.label).cut_to(room), swatch.right + SPACE, top, Align::Left);
        scene.text(figure, scene.right, top, Align::Right);
        scene.bottom += ROW;
    }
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
        let figure = FIGURE.coloured(colour.text()).text(&percent(share.chance));
        if figure.width + SPACE <= width {
            scene.text_within(figure, part);
        }
        left = part.right + GAP;
    }
}
