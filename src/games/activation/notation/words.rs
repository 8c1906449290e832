//! The words of `rolls`, and which rulesets have each.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::data::table;
use crate::games::activation::rules::{Direction, Rating, Rules};
use crate::notation::{Quote, Refusal, Spellings, Vocabulary, one_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case", bound = "'de: 'static")]
pub enum Word {
    Rating(Rating),
    Direction(Direction),
    Amount(Amount),
    Flag(Flag),
    Then,
    /// The `commanders` of `3 commanders at 8+`.
    Commanders,
}

/// A word that stands alone, before or after a roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flag {
    Reroll,
    ArmyReroll,
    General,
    Leader,
    Hero,
    Label(&'static str),
}

/// A word that takes a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Amount {
    Units,
    Brigade,
    Orders,
    Dice,
}

table!(static WORDS: [Spellings<Word>] = "activation/words.jsonl");

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    Vocabulary::new(WORDS.iter().map(|row| (row.means, &row.spellings)))
        .not_covering(&["follow me", "initiative"])
});

pub fn keywords() -> Vec<&'static str> {
    let words = ["units", "reroll", "general", "orders", "dice", "SR", "Ld", "Cmd", "Q"];
    words.into_iter().chain(["brigade", "army reroll", "then", "leader", "hero"]).collect()
}

impl Flag {
    /// It says who rolls, or what for, so it may stand before each roll in a list.
    pub fn is_a_title(self) -> bool {
        !matches!(self, Self::Reroll | Self::ArmyReroll)
    }
}

impl Word {
    fn belongs_to(self, rules: Rules) -> bool {
        match self {
            Self::Rating(Rating::Q) | Self::Flag(Flag::Leader) => rules == Rules::SongOfBlades,
            // Players of one of these games use the others' words for the same roll.
            Self::Rating(_) | Self::Flag(Flag::General) => rules.rolls_under(),
            Self::Flag(Flag::Hero) => rules.has_commanders() || rules == Rules::SongOfBlades,
            Self::Flag(Flag::Label(_)) | Self::Then => true,
            Self::Direction(direction) => rules.direction.is_none_or(|own| own == direction),
            Self::Amount(Amount::Units | Amount::Brigade) | Self::Commanders => {
                rules.has_commanders()
            }
            Self::Amount(Amount::Orders) => rules == Rules::Warmaster,
            Self::Amount(Amount::Dice) => rules.has_pools,
            Self::Flag(Flag::Reroll | Flag::ArmyReroll) => !rules.has_pools,
        }
    }

    /// Refuses a word from another ruleset, and names those that have it.
    pub fn check(self, rules: Rules, typed: &Quote) -> Result<(), Refusal> {
        if self.belongs_to(rules) {
            return Ok(());
        }
        let is_owner = |other: &&Rules| match self {
            Self::Rating(rating) => other.rating == Some(rating),
            _ => self.belongs_to(**other),
        };
        let owners = one_of(Rules::ALL.iter().filter(is_owner).map(|owner| format!("`{owner}`")));
        let instead = match (self, rules.direction) {
            (Self::Direction(_), Some(own)) => {
                format!(" Here a roll passes on its number {}, so leave the sign out.", own.words())
            }
            (Self::Amount(Amount::Units), _) => {
                format!(" Here a group is one {}: write `3x` before it for three.", rules.member)
            }
            _ => String::new(),
        };
        Err(typed
            .refuse(format!("is not part of the `{rules}` rules"))
            .fix(format!("It needs `rules` set to {owners}.{instead}")))
    }
}
