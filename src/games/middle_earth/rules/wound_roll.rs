//! The wound chart, and the roll that it leads to.

use std::fmt;

/// The faces that the dice must show: one die, or a first die and then a second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    Single(u8),
    TwoStep(u8, u8),
    Impossible,
}

/// Which failed wound dice are rolled again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub enum Rerolls {
    None,
    Ones,
    All,
}

/// One model's roll to wound another, with every modifier counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WoundRoll {
    pub need: Need,
    pub rerolls: Rerolls,
    pub takes_might: bool,
}

/// The Wounds that one unsaved wound takes: each from `least` to `most` is as likely.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
pub struct Damage {
    pub least: u8,
    pub most: u8,
}

/// The effect of a model's own words on its wound rolls, with a strike or with a shot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wounding {
    /// The roll that was typed, in place of the chart's.
    pub typed: Option<Need>,
    pub modifier: i8,
    pub rerolls: Rerolls,
    pub damage: Damage,
}

impl Need {
    pub fn from_chart(strength: u8, defence: u8) -> Self {
        match i16::from(defence) - i16::from(strength) {
            ..=-2 => Self::Single(3),
            -1 | 0 => Self::Single(4),
            1 | 2 => Self::Single(5),
            3 | 4 => Self::Single(6),
            5 => Self::TwoStep(6, 4),
            6 => Self::TwoStep(6, 5),
            7 => Self::TwoStep(6, 6),
            8.. => Self::Impossible,
        }
    }

    /// The natural rolls that meet this need once `modifier` is added. They may be over 6.
    fn modified(self, modifier: i8) -> Self {
        self.map(|least| least.saturating_add_signed(-modifier).max(1))
    }

    /// Impossible if it takes more than `highest` on a die.
    fn within(self, highest: u8) -> Self {
        match self {
            Self::Single(first) | Self::TwoStep(first, _) if first > highest => Self::Impossible,
            _ => self,
        }
    }

    fn map(self, change: impl Fn(u8) -> u8) -> Self {
        match self {
            Self::Single(least) => Self::Single(change(least)),
            Self::TwoStep(first, second) => Self::TwoStep(change(first), change(second)),
            Self::Impossible => Self::Impossible,
        }
    }
}

impl fmt::Display for Need {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let plus = |least: u8| if least == 6 { "" } else { "+" };
        match *self {
            Self::Single(least) => write!(formatter, "{least}{}", plus(least)),
            Self::TwoStep(first, second) => {
                write!(formatter, "{first}{}/{second}{}", plus(first), plus(second))
            }
            Self::Impossible => formatter.write_str("-"),
        }
    }
}

impl Damage {
    pub const ONE: Self = Self { least: 1, most: 1 };
}

impl Rerolls {
    pub fn covers(self, face: u8) -> bool {
        self == Self::All || (self, face) == (Self::Ones, 1)
    }

    /// The chance that one die comes to show `least` or more.
    pub fn chance_of(self, least: u8) -> f64 {
        let passes = (1..=6).filter(|face| *face >= least).count() as f64 / 6.0;
        let rolled_again = (1..=6).filter(|face| *face < least && self.covers(*face)).count();
        passes * (1.0 + rolled_again as f64 / 6.0)
    }
}

impl WoundRoll {
    pub fn plain(need: Need) -> Self {
        Self { need, rerolls: Rerolls::None, takes_might: false }
    }

    /// The chance to wound with no Might.
    pub fn chance(self) -> f64 {
        let die = |least| self.rerolls.chance_of(least);
        match self.need {
            Need::Single(least) => die(least),
            Need::TwoStep(first, second) => die(first) * die(second),
            Need::Impossible => 0.0,
        }
    }
}

impl Wounding {
    /// `None` if it depends on a Strength or a Defence that is not known.
    pub fn roll(self, strength: Option<u8>, defence: Option<u8>, might: u8) -> Option<WoundRoll> {
        let need = self.need(strength, defence)?.modified(self.modifier).within(6 + might);
        Some(WoundRoll { need, rerolls: self.rerolls, takes_might: might > 0 })
    }

    /// As [`Self::roll`], where only natural 6s count.
    pub fn roll_for_sixes(self, strength: Option<u8>, defence: Option<u8>) -> Option<WoundRoll> {
        let need = self.need(strength, defence)?.map(|_| 6);
        Some(WoundRoll { need, rerolls: self.rerolls, takes_might: false })
    }

    fn need(self, strength: Option<u8>, defence: Option<u8>) -> Option<Need> {
        self.typed.or_else(|| Some(Need::from_chart(strength?, defence?)))
    }
}
