//! A chart is an opaque dark card, so it looks the same on every theme. The two sides are the blue
//! and orange of Okabe and Ito's palette, which no common colour blindness confuses.

use crate::report::Tint;

pub(super) const CARD: Colour = Colour([0x1b, 0x20, 0x2b]);
pub(super) const GRID: Colour = Colour([0x31, 0x39, 0x49]);
pub(super) const MUTED: Colour = Colour([0xae, 0xb7, 0xc7]);
pub(super) const INK: Colour = Colour([0xf4, 0xf6, 0xfa]);
pub(super) const BLUE: Colour = Colour([0x56, 0xb4, 0xe9]);
pub(super) const ORANGE: Colour = Colour([0xe6, 0x9f, 0x00]);
pub(super) const GREY: Colour = Colour([0x62, 0x6b, 0x7d]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour(pub [u8; 3]);

impl Colour {
    pub fn of(tint: Tint) -> Self {
        match tint {
            Tint::First => BLUE,
            Tint::FirstPale => BLUE.towards(INK, 0.62),
            Tint::Neutral => GREY,
            Tint::Second => ORANGE,
        }
    }

    /// Dark enough for light text to be read on it.
    pub fn behind_text(tint: Tint) -> Self {
        match tint {
            Tint::Neutral => GREY,
            Tint::FirstPale => CARD.towards(Self::of(tint), 0.4),
            Tint::First | Tint::Second => CARD.towards(Self::of(tint), 0.5),
        }
    }

    /// From 0 to 1, in few enough steps to leave the palette room for text on each. The steps skip
    /// the middle tones, on which neither light nor dark text stands out.
    pub fn of_heat(heat: f32) -> Self {
        const STEPS: [f32; 12] =
            [0.05, 0.12, 0.19, 0.26, 0.33, 0.4, 0.47, 0.54, 0.8, 0.9, 1.0, 1.1];
        CARD.towards(BLUE, STEPS[((heat * STEPS.len() as f32) as usize).min(STEPS.len() - 1)])
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// The colour for text on top of this one.
    pub fn text(self) -> Self {
        if self.contrast(INK) >= self.contrast(CARD) { INK } else { CARD }
    }

    /// As the Web Content Accessibility Guidelines measure it, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] =
            self.0.map(|value| ((f32::from(value) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}
