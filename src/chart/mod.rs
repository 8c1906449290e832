//! Chart data to PNG: each plot lays shapes out in a scene, and a canvas paints the scene.
//!
//! The DejaVu font is compiled in. Its notice is in `LICENSE-DEJAVU`.

mod axes;
mod canvas;
mod colour;
mod markers;
mod plots;
mod scene;
mod text;
mod theme;

use self::scene::{Align, Scene};
use self::theme::{MARGIN, SUBTITLE, TITLE, WIDTH};
use crate::report::{Chart, Panel};

/// In pixels. A phone would show a taller picture too small to read.
const TALLEST: f32 = 2400.0;
const BETWEEN_PANELS: f32 = 30.0;
const UNDER_TITLE: f32 = 12.0;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ChartError {
    #[error("there is nothing to draw")]
    Empty,
    #[error("there is too much to fit in one picture")]
    TooTall,
    #[error("the picture could not be encoded: {0}")]
    Encoding(#[from] png::EncodingError),
}

/// The chart as a PNG file's bytes.
pub(crate) fn draw(chart: &Chart) -> Result<Vec<u8>, ChartError> {
    Ok(canvas::paint(&lay_out(chart)?).to_png()?)
}

fn lay_out(chart: &Chart) -> Result<Scene, ChartError> {
    let panels: Vec<_> = chart.panels.iter().filter(|panel| plots::has_data(&panel.plot)).collect();
    if panels.is_empty() {
        return Err(ChartError::Empty);
    }
    let plot_height = if panels.len() == 1 { 250.0 } else { 150.0 };
    let mut scene = Scene::default();
    let mut rest = panels.as_slice();
    while !rest.is_empty() {
        // Discord shrinks a tall picture, so two small plots share a row.
        let is_pair = rest.len() > 1 && rest[..2].iter().all(|panel| plots::is_small(&panel.plot));
        let (row, after) = rest.split_at(1 + usize::from(is_pair));
        scene.bottom += if scene.shapes.is_empty() { MARGIN } else { BETWEEN_PANELS };
        lay_out_row(row, plot_height, &mut scene);
        if scene.bottom > TALLEST {
            return Err(ChartError::TooTall);
        }
        rest = after;
    }
    scene.bottom += MARGIN;
    Ok(scene)
}

fn lay_out_row(panels: &[&Panel], plot_height: f32, scene: &mut Scene) {
    let pitch = (WIDTH as f32 - 2.0 * MARGIN + BETWEEN_PANELS) / panels.len() as f32;
    let width = pitch - BETWEEN_PANELS;
    let style = if panels.len() == 1 { TITLE } else { SUBTITLE };
    let titles: Vec<_> = panels.iter().map(|panel| style.wrap(&panel.title, width, 2)).collect();
    let lines = titles.iter().map(Vec::len).max().unwrap_or(0);
    let (top, mut bottom) = (scene.bottom, scene.bottom);
    for (index, (panel, title)) in panels.iter().zip(titles).enumerate() {
        scene.left = MARGIN + index as f32 * pitch;
        scene.right = scene.left + width;
        scene.paragraph(title, scene.left, top, Align::Left);
        scene.bottom = top + lines as f32 * style.line_height() + UNDER_TITLE;
        plots::lay_out(&panel.plot, plot_height, scene);
        bottom = bottom.max(scene.bottom);
    }
    scene.bottom = bottom;
}

#[cfg(test)]
mod tests;
