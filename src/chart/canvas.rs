//! Paints a scene with a palette. One byte a pixel is a quarter of the memory of RGBA, and makes a
//! PNG that is several times smaller and quicker to compress.

use std::cell::Cell;
use std::collections::HashMap;

use ab_glyph::ScaleFont;
use tiny_skia::{FillRule, Mask, Path, Transform};

use super::colour::{CARD, Colour};
use super::scene::{Area, Scene, Shape};
use super::text::{Style, Text, WIDTH, Weight};

const PALETTE_SIZE: usize = 256;
/// The steps from an untouched pixel to a covered one, along a smooth edge.
const EDGE_STEPS: usize = 8;

pub(super) struct Canvas {
    pixels: Vec<u8>,
    palette: Vec<Colour>,
}

/// How much of each pixel a shape covers, from 0 to 255.
struct Stencil {
    left: i32,
    top: i32,
    width: usize,
    coverage: Vec<u8>,
}

/// A colour, and what it has made of each palette entry at each step of coverage.
struct Brush {
    colour: Colour,
    blends: [[Option<u8>; EDGE_STEPS]; PALETTE_SIZE],
}

type Glyphs = HashMap<(char, u8, Weight), Option<Stencil>>;

thread_local! {
    /// Kept from chart to chart. Only ASCII is, so that typed names cannot make it grow.
    static GLYPHS: Cell<Glyphs> = Cell::default();
}

pub(super) fn paint(scene: &Scene) -> Canvas {
    let pixels = vec![0; WIDTH * scene.bottom.ceil() as usize];
    let mut canvas = Canvas { pixels, palette: vec![CARD] };
    // Flat colours are entered first, so that only edges can find the palette full.
    for shape in &scene.shapes {
        canvas.entry(match shape {
            Shape::Block(_, colour) | Shape::Smooth(_, colour) => *colour,
            Shape::Text(_, text) => text.style.colour,
        });
    }
    let mut glyphs = GLYPHS.take();
    for shape in &scene.shapes {
        match shape {
            Shape::Block(area, colour) => canvas.fill(*area, *colour),
            Shape::Text(area, text) => canvas.write(text, *area, &mut glyphs),
            Shape::Smooth(outline, colour) => {
                if let Some(stencil) = Stencil::of_outline(outline) {
                    canvas.stamp(&stencil, 0, 0, &mut Brush::new(*colour));
                }
            }
        }
    }
    glyphs.retain(|(character, ..), _| character.is_ascii());
    GLYPHS.set(glyphs);
    canvas
}

impl Canvas {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.iter().flat_map(|colour| colour.0).collect::<Vec<_>>());
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }

    fn height(&self) -> usize {
        self.pixels.len() / WIDTH
    }

    /// The colour's place in the palette or, once that is full, the nearest colour's.
    fn entry(&mut self, colour: Colour) -> u8 {
        if self.palette.len() < PALETTE_SIZE && !self.palette.contains(&colour) {
            self.palette.push(colour);
        }
        let distance = |known: &Colour| -> u32 {
            known.0.iter().zip(colour.0).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
        };
        let exact = self.palette.iter().position(|known| *known == colour);
        let nearest = || (0..self.palette.len()).min_by_key(|at| distance(&self.palette[*at]));
        exact.or_else(nearest).unwrap_or(0) as u8
    }

    fn fill(&mut self, area: Area, colour: Colour) {
        let entry = self.entry(colour);
        let snap = |edge: f32, limit: usize| (edge.round() as usize).min(limit);
        let columns = snap(area.left, WIDTH)..snap(area.right, WIDTH);
        for row in snap(area.top, self.height())..snap(area.bottom, self.height()) {
            if let Some(run) = self.pixels[row * WIDTH..].get_mut(columns.clone()) {
                run.fill(entry);
            }
        }
    }

    fn write(&mut self, text: &Text, area: Area, glyphs: &mut Glyphs) {
        let style = text.style;
        let baseline = (area.top + f32::from(style.size) * 0.98).round() as i32;
        let mut brush = Brush::new(style.colour);
        let mut x = area.left as i32;
        for character in text.characters.chars() {
            let glyph = glyphs.entry((character, style.size, style.weight));
            if let Some(stencil) = glyph.or_insert_with(|| Stencil::of_glyph(character, style)) {
                self.stamp(stencil, x, baseline, &mut brush);
            }
            x += style.advance(character) as i32;
        }
    }

    fn stamp(&mut self, stencil: &Stencil, x: i32, y: i32, brush: &mut Brush) {
        let (columns, rows) = (0..WIDTH as i32, 0..self.height() as i32);
        for (row, coverage) in (y + stencil.top..).zip(stencil.coverage.chunks(stencil.width)) {
            let covered = (x + stencil.left..).zip(coverage).filter(|(_, coverage)| **coverage > 0);
            for (column, coverage) in covered {
                let step = (usize::from(*coverage) * EDGE_STEPS + 127) / 255;
                if step > 0 && rows.contains(&row) && columns.contains(&column) {
                    self.blend(row as usize * WIDTH + column as usize, step, brush);
                }
            }
        }
    }

    fn blend(&mut self, pixel: usize, step: usize, brush: &mut Brush) {
        let under = usize::from(self.pixels[pixel]);
        self.pixels[pixel] = *brush.blends[under][step - 1].get_or_insert_with(|| {
            self.entry(self.palette[under].towards(brush.colour, step as f32 / EDGE_STEPS as f32))
        });
    }
}

impl Brush {
    fn new(colour: Colour) -> Self {
        Self { colour, blends: [[None; EDGE_STEPS]; PALETTE_SIZE] }
    }
}

impl Stencil {
    fn of_outline(outline: &Path) -> Option<Self> {
        let bounds = outline.bounds().round_out()?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let to_corner = Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32);
        mask.fill_path(outline, FillRule::Winding, true, to_corner);
        let width = bounds.width() as usize;
        Some(Self { left: bounds.x(), top: bounds.y(), width, coverage: mask.take() })
    }

    fn of_glyph(character: char, style: Style) -> Option<Self> {
        let font = style.font();
        let glyph = font.outline_glyph(font.scaled_glyph(character))?;
        let bounds = glyph.px_bounds();
        let width = Some(bounds.width() as usize).filter(|width| *width > 0)?;
        let mut coverage = vec![0; width * bounds.height() as usize];
        glyph.draw(|x, y, share| coverage[y as usize * width + x as usize] = (share * 255.0) as u8);
        Some(Self { left: bounds.min.x as i32, top: bounds.min.y as i32, width, coverage })
    }
}
