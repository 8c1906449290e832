//! What each ruleset rolls, counts and stops on.

use strum::Display;

use super::dice::{Dice, Direction, Test};
use crate::notation::choices;
use crate::report::{counted, decimal};

choices! {
    pub enum Rules {
        Chain = "chain", "Chain";
        BlackPowder = "black-powder", "Black Powder", also ["bp", "bp2", "black powder 2"];
        HailCaesar = "hail-caesar", "Hail Caesar", also ["hc"];
        Warmaster = "warmaster", "Warmaster", also ["wm", "wmr", "warmaster revolution"];
        Rampant = "rampant", "Lion, Dragon or Xenos Rampant",
            also ["lion rampant", "dragon rampant", "xenos rampant"];
        Oathmark = "oathmark", "Oathmark";
        SongOfBlades = "song-of-blades", "Song of Blades and Heroes", also ["sobh", "sbh"];
        PikeAndShotte = "pike-and-shotte", "Pike & Shotte", also ["pike and shot", "pike shotte"];
    }
}

/// A game's own word for the number to roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
pub enum Rating {
    #[strum(to_string = "SR")]
    Staff,
    #[strum(to_string = "Ld")]
    Leadership,
    #[strum(to_string = "Cmd")]
    Command,
    #[strum(to_string = "Q")]
    Quality,
}

/// What a ruleset counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tally {
    Units,
    Orders,
    Actions,
}

impl Rules {
    pub fn title(self) -> &'static str {
        Self::CHOICES[self as usize].title
    }

    /// The ruleset whose rules it follows.
    pub fn played_as(self) -> Self {
        if self == Self::PikeAndShotte { Self::BlackPowder } else { self }
    }

    /// What one group stands for.
    pub fn member(self) -> &'static str {
        match self {
            Self::Warmaster => "character",
            Self::Rampant | Self::Oathmark => "unit",
            Self::SongOfBlades => "model",
            _ => "commander",
        }
    }

    /// A group rolls for other units, rather than once for itself.
    pub fn has_commanders(self) -> bool {
        self == Self::Chain || self.rolls_under()
    }

    pub fn rolls_under(self) -> bool {
        self.direction() == Some(Direction::Under)
    }

    /// `test`, with the rolls that pass or fail whatever is needed.
    pub fn with_naturals(self, test: Test) -> Test {
        let number = match self {
            Self::SongOfBlades => test.number.clamp(2, 6),
            _ if self.rolls_under() => test.number.min(11),
            _ => test.number,
        };
        Test { number, ..test }
    }

    /// A double 6 is a blunder, and a pass is worth more moves the further under it is.
    pub fn has_blunders(self) -> bool {
        matches!(self.played_as(), Self::BlackPowder | Self::HailCaesar)
    }

    /// A group rolls several dice and reads each by itself.
    pub fn has_pools(self) -> bool {
        matches!(self, Self::Oathmark | Self::SongOfBlades)
    }

    /// The dice of one roll, where the ruleset fixes them.
    pub fn dice(self) -> Option<Dice> {
        match self {
            Self::Chain => None,
            Self::Oathmark => Some(Dice { count: 1, sides: 10 }),
            Self::SongOfBlades => Some(Dice { count: 1, sides: 6 }),
            _ => Some(Dice::TWO_D6),
        }
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Chain => None,
            Self::BlackPowder | Self::PikeAndShotte | Self::HailCaesar | Self::Warmaster => {
                Some(Direction::Under)
            }
            Self::Rampant | Self::Oathmark | Self::SongOfBlades => Some(Direction::Over),
        }
    }

    pub fn rating(self) -> Option<Rating> {
        match self {
            Self::BlackPowder | Self::PikeAndShotte => Some(Rating::Staff),
            Self::HailCaesar => Some(Rating::Leadership),
            Self::Warmaster => Some(Rating::Command),
            Self::SongOfBlades => Some(Rating::Quality),
            Self::Chain | Self::Rampant | Self::Oathmark => None,
        }
    }

    pub fn tally(self) -> Tally {
        match self {
            Self::Warmaster => Tally::Orders,
            Self::SongOfBlades => Tally::Actions,
            _ => Tally::Units,
        }
    }
}

impl Tally {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Units => "Units activated",
            Self::Orders => "Orders passed",
            Self::Actions => "Actions",
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Units => "units",
            Self::Orders => "orders",
            Self::Actions => "actions",
        }
    }

    pub fn counted(self, count: u32) -> String {
        counted(count, self.plural().trim_end_matches('s'), self.plural())
    }

    pub fn on_average(self, mean: f64) -> String {
        format!("{} {} on average", decimal(mean, 2), self.plural())
    }

    pub fn at_least(self, need: u32) -> String {
        let verb = match (self, need) {
            (Self::Units, 1) => " acts",
            (Self::Units, _) => " act",
            (Self::Orders, 1) => " passes",
            (Self::Orders, _) => " pass",
            (Self::Actions, _) => "",
        };
        format!("At least {}{verb}", self.counted(need))
    }
}
