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

use self::scene::{Align, Scene};
use self::text::{LONG_TITLE, MARGIN, TITLE, WIDTH};
use crate::report::{Chart, Plot};

/// In pixels. A phone would show a taller picture too small to read.
const TALLEST: f32 = 2400.0;
/// A taller picture would crowd out the words above it, so axes shrink to keep to this.
const USUAL_HEIGHT: f32 = 464.0;
const PLOT_HEIGHT: f32 = 220.0;
const LOWEST_PLOT: f32 = 100.0;
const ABOVE_PLOT: f32 = 12.0;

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

/// Its height as a share of its width, or 0 if it cannot be drawn.
#[cfg(feature = "bot")]
pub(crate) fn shape(chart: &Chart) -> f32 {
    lay_out(chart).map_or(0.0, |scene| scene.bottom.ceil() / WIDTH as f32)
}

fn lay_out(chart: &Chart) -> Result<Scene, ChartError> {
    let plots: Vec<_> = chart.plots.iter().filter(|plot| plots::has_data(plot)).collect();
    if plots.is_empty() {
        return Err(ChartError::Empty);
    }
    let mut scene = lay_out_at(&chart.title, &plots, PLOT_HEIGHT);
    if scene.bottom > USUAL_HEIGHT {
        let lower = (PLOT_HEIGHT - (scene.bottom - USUAL_HEIGHT).ceil()).max(LOWEST_PLOT);
        scene = lay_out_at(&chart.title, &plots, lower);
    }
    if scene.bottom > TALLEST { Err(ChartError::TooTall) } else { Ok(scene) }
}

fn lay_out_at(title: &str, plots: &[&Plot], plot_height: f32) -> Scene {
    let right = WIDTH as f32 - MARGIN;
    let mut scene = Scene { left: MARGIN, right, plot_height, ..Scene::default() };
    let style = if TITLE.text(title).width <= scene.width() { TITLE } else { LONG_TITLE };
    scene.bottom =
        scene.paragraph(style.wrap(title, scene.width(), 2), MARGIN, MARGIN, Align::Left);
    for plot in plots {
        scene.bottom += ABOVE_PLOT;
        plots::lay_out(plot, &mut scene);
    }
    scene.bottom += MARGIN;
    scene
}

#[cfg(test)]
mod tests;
