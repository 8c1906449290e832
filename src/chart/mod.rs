//! Chart data to PNG: each plot lays shapes out in a scene, and a canvas paints the scene.
//!
//! The DejaVu font is compiled in. Its notice is in `LICENSE-DEJAVU`.

mod axes;
mod canvas;
mod markers;
mod plots;
mod scene;
mod text;
mod theme;

use self::scene::{Align, Scene};
use self::theme::{LEFT, MARGIN, RIGHT, TITLE};
use crate::report::Chart;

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
    let plot_height = if panels.len() == 1 { 250.0 } else { 130.0 };
    let mut scene = Scene::default();
    for (index, panel) in panels.into_iter().enumerate() {
        scene.bottom += if index == 0 { MARGIN } else { BETWEEN_PANELS };
        let title = TITLE.wrap(&panel.title, RIGHT - LEFT, 2);
        scene.bottom = scene.paragraph(title, LEFT, scene.bottom, Align::Left) + UNDER_TITLE;
        plots::lay_out(&panel.plot, plot_height, &mut scene);
        if scene.bottom > TALLEST {
            return Err(ChartError::TooTall);
        }
    }
    scene.bottom += MARGIN;
    Ok(scene)
}

#[cfg(test)]
mod tests;
