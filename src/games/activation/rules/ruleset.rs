//! What each ruleset rolls, counts and stops on.

use serde::Deserialize;
use strum::Display;

use super::dice::{Dice, Direction, Test};
use crate::data::table;
use crate::notation::choices;
use crate::report::counted;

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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Deserialize)]
#[allow(clippy::upper_case_acronyms)]
pub enum Rating {
    /// Staff rating.
    SR,
    Ld,
    Cmd,
    Q,
}

/// What a ruleset counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Deserialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tally {
    Units,
    Orders,
    Actions,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruleset {
    rules: Rules,
    /// What one group stands for.
    pub member: &'static str,
    pub counts: Tally,
    /// The dice of one roll, where the ruleset fixes them.
    pub dice: Option<Dice>,
    pub direction: Option<Direction>,
    pub rating: Option<Rating>,
    /// A double 6 is a blunder, and a pass is worth more moves the further under it is.
    #[serde(default)]
    pub has_blunders: bool,
    /// A group rolls several dice and reads each by itself.
    #[serde(default)]
    pub has_pools: bool,
}

table!(static RULESETS: [Ruleset] = "activation/rulesets.jsonl");

impl std::ops::Deref for Rules {
    type Target = Ruleset;

    fn deref(&self) -> &Ruleset {
        RULESETS.iter().find(|row| row.rules == *self).expect("each ruleset has a row")
    }
}

impl Rules {
    pub fn title(self) -> &'static str {
        Self::CHOICES[self as usize].title
    }

    /// The ruleset whose rules it follows.
    pub fn played_as(self) -> Self {
        if self == Self::PikeAndShotte { Self::BlackPowder } else { self }
    }

    /// A group rolls for other units, rather than once for itself.
    pub fn has_commanders(self) -> bool {
        self == Self::Chain || self.rolls_under()
    }

    pub fn rolls_under(self) -> bool {
        self.direction == Some(Direction::Under)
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
}

impl Tally {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Units => "Units activated",
            Self::Orders => "Orders passed",
            Self::Actions => "Actions",
        }
    }

    pub fn counted(self, count: u32) -> String {
        counted(count, self.to_string().trim_end_matches('s'), &self.to_string())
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
