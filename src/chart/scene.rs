//! Shapes in place, in the order that they are painted. All measures are in pixels.

use tiny_skia::{Path, PathBuilder, Point, Stroke};

use super::colour::Colour;
use super::text::Text;

#[derive(Debug, Default)]
pub(super) struct Scene {
    pub shapes: Vec<Shape>,
    /// The edges of the panel that is being laid out.
    pub left: f32,
    pub right: f32,
    /// For the plots that have a vertical axis.
    pub plot_height: f32,
    /// How far down the layout has come.
    pub bottom: f32,
}

#[derive(Debug)]
pub(super) enum Shape {
    /// Snapped to whole pixels.
    Block(Area, Colour),
    Smooth(Path, Colour),
    Text(Area, Text),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Area {
    pub fn sized(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn middle(self) -> f32 {
        self.left.midpoint(self.right)
    }
}

impl Scene {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn block(&mut self, area: Area, colour: Colour) {
        self.shapes.push(Shape::Block(area, colour));
    }

    pub fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        let (line_cap, line_join) = (tiny_skia::LineCap::Round, tiny_skia::LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        self.smooth(through(points).and_then(|path| path.stroke(&stroke, 1.0)), colour);
    }

    pub fn dot(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.smooth(PathBuilder::from_circle(centre.x, centre.y, radius), colour);
    }

    fn smooth(&mut self, outline: Option<Path>, colour: Colour) {
        self.shapes.extend(outline.map(|outline| Shape::Smooth(outline, colour)));
    }

    pub fn text(&mut self, text: Text, x: f32, top: f32, align: Align) {
        let left = match align {
            Align::Left => x,
            Align::Centre => x - text.width / 2.0,
            Align::Right => x - text.width,
        };
        let area = Area::sized(left.round(), top.round(), text.width, text.style.line_height());
        self.shapes.push(Shape::Text(area, text));
    }

    /// Text in the middle of `area`, which it must fit.
    pub fn text_within(&mut self, text: Text, area: Area) {
        let top = area.top + (area.height() - text.style.line_height()) / 2.0;
        self.text(text, area.middle(), top, Align::Centre);
    }

    /// Gives where the last line ends.
    pub fn paragraph(&mut self, lines: Vec<Text>, x: f32, top: f32, align: Align) -> f32 {
        lines.into_iter().fold(top, |top, line| {
            let height = line.style.line_height();
            self.text(line, x, top, align);
            top + height
        })
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

/// A share of a length, whatever number it came as.
pub(super) fn share(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}
