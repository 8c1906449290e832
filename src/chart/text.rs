//! The styles of text, and measuring, cutting and wrapping it.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont};
use unicode_normalization::UnicodeNormalization;

use super::colour::{Colour, INK, MUTED};

/// More characters than any label has room for.
const LONGEST: usize = 300;
/// Stands for each run of characters that the font lacks.
const MISSING: char = '□';
/// A phone shows this at about 286 points, which makes the smallest text 11 points.
pub(super) const WIDTH: usize = 720;
pub(super) const MARGIN: f32 = 20.0;
pub(super) const TITLE: Style = Style { size: 36, weight: Weight::Bold, colour: INK };
pub(super) const LONG_TITLE: Style = Style { size: 29, ..TITLE };
pub(super) const LABEL: Style = Style { size: 29, weight: Weight::Regular, colour: INK };
pub(super) const FIGURE: Style = Style { weight: Weight::Bold, ..LABEL };
pub(super) const SMALL: Style = Style { size: 28, weight: Weight::Regular, colour: MUTED };
pub(super) const NOTE: Style = Style { size: 28, ..LABEL };

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Weight {
    Regular,
    Bold,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Style {
    /// Of an em, in pixels.
    pub size: u8,
    pub weight: Weight,
    pub colour: Colour,
}

/// One measured line, in which every character can be drawn.
#[derive(Debug, Clone)]
pub(super) struct Text {
    pub characters: String,
    pub style: Style,
    pub width: f32,
}

impl Style {
    pub fn font(self) -> PxScaleFont<&'static FontRef<'static>> {
        static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()]
                .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is sound"))
        });
        let font = &FONTS[self.weight as usize];
        let em = font.units_per_em().unwrap_or(font.height_unscaled());
        font.as_scaled(f32::from(self.size) * font.height_unscaled() / em)
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn line_height(self) -> f32 {
        (f32::from(self.size) * 1.25).round()
    }

    /// In whole pixels, so that one picture of a glyph serves wherever it stands.
    pub fn advance(self, character: char) -> f32 {
        let font = self.font();
        font.h_advance(font.glyph_id(character)).round()
    }

    pub fn text(self, text: &str) -> Text {
        let mut line = Text { characters: String::new(), style: self, width: 0.0 };
        for character in text.trim().nfc().take(LONGEST) {
            match character {
                '`' => {}
                _ if character.is_whitespace() => line.push(' '),
                _ if self.font().glyph_id(character).0 != 0 => line.push(character),
                _ if line.characters.ends_with(MISSING) => {}
                _ => line.push(MISSING),
            }
        }
        line
    }

    /// Breaks at spaces where it can, and cuts the last line short if it must.
    pub fn wrap(self, text: &str, width: f32, most_lines: usize) -> Vec<Text> {
        let mut lines = Vec::new();
        let mut rest = self.text(text);
        while rest.width > width && lines.len() + 1 < most_lines {
            let fits = rest.fitting(width);
            let at_space = rest.characters[..fits].rfind(' ');
            let end = if rest.characters[fits..].starts_with(' ') { None } else { at_space };
            let (line, after) = rest.characters.split_at(end.unwrap_or(fits));
            lines.push(self.text(line));
            rest = self.text(after);
        }
        lines.extend((rest.width > 0.0).then(|| rest.cut_to(width)));
        lines
    }
}

impl Text {
    /// A mark with no width of its own could pile up over another line, so it is left out.
    fn push(&mut self, character: char) {
        let advance = self.style.advance(character);
        if advance > 0.0 {
            self.characters.push(character);
            self.width += advance;
        }
    }

    /// How many bytes at the start fit in `width`.
    fn fitting(&self, width: f32) -> usize {
        let mut used = 0.0;
        let overflow = self.characters.char_indices().find(|(_, character)| {
            used += self.style.advance(*character);
            used > width
        });
        overflow.map_or(self.characters.len(), |(index, _)| index)
    }

    pub fn cut_to(self, width: f32) -> Self {
        if self.width <= width {
            return self;
        }
        let room = width - self.style.advance('…');
        let mut cut = self.style.text(&self.characters[..self.fitting(room)]);
        if room >= 0.0 {
            cut.push('…');
        }
        cut
    }
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a Text>) -> f32 {
    texts.into_iter().map(|text| text.width).fold(0.0, f32::max)
}
