//! A table whose columns do not fit is carried on in bands, one under another, at full size.

use crate::chart::colour::{CARD, Colour};
use crate::chart::scene::{Align, Area, Scene, share};
use crate::chart::text::{SMALL, Style, Text, Weight, widest};
use crate::report::{Cell, Table};

const HEADING: Style = Style { weight: Weight::Bold, ..SMALL };
const ROW: f32 = 40.0;
const GAP: f32 = 2.0;
const PADDING: f32 = 6.0;
const BETWEEN_BANDS: f32 = 16.0;
const WIDEST_CELL: f32 = 220.0;

/// One column of the table, measured.
struct Strip {
    heading: Text,
    cells: Vec<Entry>,
    width: f32,
}

struct Entry {
    text: Text,
    shade: Colour,
}

pub(super) fn lay_out(table: &Table, scene: &mut Scene) {
    let names = Strip::new(table, 0);
    let strips: Vec<Strip> =
        (1..table.header.len()).map(|column| Strip::new(table, column)).collect();
    let left = scene.left + names.width;
    for (index, band) in strips.chunks(columns_in_a_band(&strips, scene.right - left)).enumerate() {
        let top = scene.bottom + if index == 0 { 0.0 } else { BETWEEN_BANDS };
        names.write_names(top, scene);
        let even = (scene.right - left) / band.len() as f32;
        let is_even = band.iter().all(|strip| strip.width <= even);
        let spare = even - width_of(band) / band.len() as f32;
        let mut left = left;
        for strip in band {
            let width = if is_even { even } else { strip.width + spare };
            strip.fill(Area::sized(left + GAP, top, width - GAP, ROW - GAP), scene);
            left += width;
        }
        scene.bottom = top + ROW * (table.rows.len() + 1) as f32;
    }
}

/// For the fewest bands that fit, with the columns shared evenly among them.
fn columns_in_a_band(strips: &[Strip], room: f32) -> usize {
    let mut lengths = (1..=strips.len()).map(|bands| strips.len().div_ceil(bands));
    lengths.find(|length| strips.chunks(*length).all(|band| width_of(band) <= room)).unwrap_or(1)
}

fn width_of(band: &[Strip]) -> f32 {
    band.iter().map(|strip| strip.width).sum()
}

impl Strip {
    fn new(table: &Table, column: usize) -> Self {
        let entry = |cell: Option<&Cell>| {
            let heat = cell.and_then(|cell| cell.heat).filter(|_| column > 0);
            let shade = heat.map_or(CARD, |heat| Colour::of_heat(share(heat) as f32));
            let style = if column == 0 { HEADING } else { SMALL }.coloured(shade.text());
            let text = style.text(cell.map_or("", |cell| &cell.text)).cut_to(WIDEST_CELL);
            Entry { text, shade }
        };
        let cells: Vec<Entry> = table.rows.iter().map(|row| entry(row.get(column))).collect();
        let heading = HEADING.text(&table.header[column]).cut_to(WIDEST_CELL);
        let width = widest(cells.iter().map(|cell| &cell.text).chain([&heading])) + PADDING;
        Self { heading, cells, width }
    }

    fn write_names(&self, top: f32, scene: &mut Scene) {
        let names = [&self.heading].into_iter().chain(self.cells.iter().map(|cell| &cell.text));
        for (row, name) in names.enumerate() {
            let top = top + row as f32 * ROW + (ROW - GAP - HEADING.line_height()) / 2.0;
            scene.text(name.clone(), scene.left, top, Align::Left);
        }
    }

    fn fill(&self, mut area: Area, scene: &mut Scene) {
        scene.text_within(self.heading.clone(), area);
        for cell in &self.cells {
            area = Area { top: area.top + ROW, bottom: area.bottom + ROW, ..area };
            scene.block(area, cell.shade);
            scene.text_within(cell.text.clone(), area);
        }
    }
}
