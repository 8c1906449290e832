//! The numbers of a profile.

use std::ops::RangeInclusive;

use strum::EnumIter;

/// Of a side's duel dice, and of its strikes.
pub const MOST_DICE: u8 = 40;
pub const HIGHEST_STAT: u8 = 10;

/// In the order that they are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumIter, strum::Display)]
pub enum Stat {
    Fight,
    Shoot,
    #[strum(to_string = "a casting value")]
    Casting,
    Strength,
    Defence,
    Attacks,
    Wounds,
    Might,
    Will,
    Fate,
    Move,
    /// `C3`, which is added to the dice.
    Courage,
    /// `C7+`, which the dice must reach.
    #[strum(to_string = "Courage")]
    CourageRoll,
    Intelligence,
    #[strum(to_string = "the number of dice")]
    Dice,
    #[strum(to_string = "the number of strikes")]
    Strikes,
    #[strum(to_string = "the number of shots")]
    Shots,
    /// For a missile that has no keyword, such as a thrown boulder.
    #[strum(to_string = "a missile's Strength")]
    Missile,
}

impl Stat {
    pub fn limits(self) -> RangeInclusive<u32> {
        match self {
            // Real profiles have more than ten of these.
            Self::Move | Self::Will => 0..=99,
            Self::Wounds => 1..=20,
            Self::Casting => 1..=6,
            Self::Dice | Self::Strikes | Self::Shots => 0..=MOST_DICE.into(),
            Self::Fight | Self::Strength | Self::Defence | Self::Missile => 1..=HIGHEST_STAT.into(),
            _ => 0..=HIGHEST_STAT.into(),
        }
    }

    /// What it is taken to be when it is not typed.
    pub fn default(self) -> Option<u8> {
        match self {
            Self::Attacks | Self::Wounds | Self::Shots => Some(1),
            Self::Might | Self::Will | Self::Fate => Some(0),
            _ => None,
        }
    }

    /// It is written with a plus.
    pub fn is_a_roll(self) -> bool {
        matches!(self, Self::Shoot | Self::Casting | Self::CourageRoll)
    }

    /// A model has one Courage, in either form.
    pub fn is_same_as(self, other: Self) -> bool {
        let plain = |stat| if stat == Self::CourageRoll { Self::Courage } else { stat };
        plain(self) == plain(other)
    }
}
