//! One layout for each kind of plot. Each starts at the bottom of the scene, and moves it down.

mod bars;
mod columns;
mod curve;
mod heat_map;
mod map;
mod shares;

use super::scene::Scene;
use crate::report::Plot;

pub(super) fn has_data(plot: &Plot) -> bool {
    match plot {
        Plot::Shares(shares) => !shares.is_empty(),
        Plot::Columns { columns, .. } => columns::are_drawable(columns),
        Plot::Curve { points, .. } => points.iter().any(curve::is_drawable),
        Plot::Map { squares, .. } => !squares.is_empty(),
        Plot::Bars(bars) => !bars.is_empty(),
        Plot::HeatMap(table) => table.header.len() > 1 && !table.rows.is_empty(),
    }
}

pub(super) fn lay_out(plot: &Plot, scene: &mut Scene) {
    match plot {
        Plot::Shares(shares) => shares::lay_out(shares, scene),
        Plot::Columns { columns, captions, markers } => {
            columns::lay_out(columns, captions, markers, scene);
        }
        Plot::Curve { points, caption, markers, target } => {
            curve::lay_out(points, caption, markers, *target, scene);
        }
        Plot::Map { squares, caption, key, .. } => map::lay_out(squares, caption, key, scene),
        Plot::Bars(bars) => bars::lay_out(bars, scene),
        Plot::HeatMap(table) => heat_map::lay_out(table, scene),
    }
}
