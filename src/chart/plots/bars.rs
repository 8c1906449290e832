use crate::chart::colour::{BLUE, GREY, GRID};
use crate::chart::scene::{Align, Area, Scene, share};
use crate::chart::theme::{FIGURE, LABEL};
use crate::report::Bar;

const THICKNESS: f32 = 24.0;
const BETWEEN_BARS: f32 = 18.0;
const BEFORE_FIGURE: f32 = 20.0;

pub(super) fn lay_out(bars: &[Bar], scene: &mut Scene) {
    // Where all are level, none stands out.
    let has_a_best = !bars.iter().all(|bar| bar.is_best);
    for (index, bar) in bars.iter().enumerate() {
        let top = scene.bottom + if index == 0 { 0.0 } else { BETWEEN_BARS };
        let (style, star) = if bar.is_best && has_a_best { (FIGURE, "★ ") } else { (LABEL, "") };
        let figure = style.text(&bar.figure).cut_to(scene.width() * 0.6);
        let room = scene.width() - figure.width - BEFORE_FIGURE;
        let label = style.wrap(&format!("{star}{}", bar.label), room, 2);
        let under =
            scene.paragraph(label, scene.left, top, Align::Left).max(top + style.line_height());
        scene.text(figure, scene.right, under - style.line_height(), Align::Right);

        let track = Area::sized(scene.left, under + 4.0, scene.width(), THICKNESS);
        scene.block(track, GRID);
        if bar.length > 0.0 {
            let right = scene.left + (share(bar.length) as f32 * track.width()).max(2.0);
            scene.block(Area { right, ..track }, if bar.is_best { BLUE } else { GREY });
        }
        scene.bottom = track.bottom;
    }
}
