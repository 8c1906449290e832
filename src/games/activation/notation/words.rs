//! The words of `rolls`, and which rulesets have each.

use std::sync::LazyLock;

use crate::games::activation::rules::{Direction, Rating, Rules};
use crate::notation::{Line, Quote, Refusal, Vocabulary, one_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Rating(Rating),
    Direction(Direction),
    Amount(Amount),
    Reroll,
    General,
    /// The `commanders` of `3 commanders at 8+`.
    Commanders,
}

/// A word that takes a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    Units,
    Orders,
    Dice,
}

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    let entries: [(Word, &[&str]); _] = [
        (Word::Amount(Amount::Units), &["units", "unit"]),
        (Word::Reroll, &["reroll", "re-roll", "rr"]),
        (Word::General, &["general", "gen"]),
        (Word::Amount(Amount::Orders), &["orders", "order"]),
        (Word::Amount(Amount::Dice), &["dice", "die"]),
        (Word::Rating(Rating::Staff), &["SR", "staff rating", "staff"]),
        (Word::Rating(Rating::Leadership), &["Ld", "leadership", "leadership rating"]),
        (Word::Rating(Rating::Command), &["Cmd", "command"]),
        (Word::Rating(Rating::Quality), &["Q", "quality"]),
        (Word::Direction(Direction::Over), &["or more", "or higher", "or over", "or above"]),
        (Word::Direction(Direction::Under), &["or less", "or lower", "or under", "or below"]),
    ];
    let added: [(Word, &[&str]); _] = [
        (Word::General, &["cinc", "c in c"]),
        (Word::Commanders, &["commanders at", "commanders on", "commanders"]),
    ];
    let not_covered = ["brigade", "army reroll", "leader", "hero", "follow me", "initiative"];
    Vocabulary::new(entries).adding(added).not_covering(&not_covered)
});

pub fn keywords() -> Vec<&'static str> {
    VOCABULARY.spellings().into_iter().filter(|word| !word.starts_with("or ")).collect()
}

pub fn is_notation(line: &Line) -> bool {
    line.is_all_notation(&VOCABULARY)
}

impl Word {
    fn belongs_to(self, rules: Rules) -> bool {
        let rolls_under = rules.direction() == Some(Direction::Under);
        match self {
            Self::Rating(Rating::Quality) => rules == Rules::SongOfBlades,
            // Players of one of these games use the others' words for the same roll.
            Self::Rating(_) | Self::General => rolls_under,
            Self::Direction(direction) => rules.direction().is_none_or(|own| own == direction),
            Self::Amount(Amount::Units) | Self::Commanders => rules.has_commanders(),
            Self::Amount(Amount::Orders) => rules == Rules::Warmaster,
            Self::Amount(Amount::Dice) => rules.has_pools(),
            Self::Reroll => !rules.has_pools(),
        }
    }

    /// Refuses a word from another ruleset, and names those that have it.
    pub fn check(self, rules: Rules, typed: &Quote) -> Result<(), Refusal> {
        if self.belongs_to(rules) {
            return Ok(());
        }
        let is_owner = |other: &&Rules| match self {
            Self::Rating(rating) => other.rating() == Some(rating),
            _ => self.belongs_to(**other),
        };
        let owners = one_of(Rules::ALL.iter().filter(is_owner).map(|owner| format!("`{owner}`")));
        let instead = match (self, rules.direction()) {
            (Self::Direction(_), Some(own)) => {
                format!(" Here a roll passes on its number {}, so leave the sign out.", own.words())
            }
            (Self::Amount(Amount::Units), _) => {
                format!(" Here a group is one {}: write `3x` before it for three.", rules.member())
            }
            _ => String::new(),
        };
        Err(typed
            .refuse(format!("is not part of the `{rules}` rules"))
            .fix(format!("It needs `rules` set to {owners}.{instead}")))
    }
}
