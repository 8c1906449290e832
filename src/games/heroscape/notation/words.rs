//! The words of the notation.

use std::sync::LazyLock;

use crate::games::heroscape::rules::{
    Class, EXTRA_SHIELDS, EXTRA_SKULLS, Kind, NAMED_RULES, Rarity, Reach, Rule, Stat,
};
use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word {
    Stat(Stat),
    Dice,
    /// The count in `4 attacks of 3 dice`.
    Attacks,
    Power(&'static Rule),
    NoPowers,
    Rarity(Rarity),
    Kind(Kind),
    Reach(Reach),
    Class(Class),
}

const WORDS: &[(Word, &[&str])] = &[
    (
        Word::Stat(Stat::Defense),
        &["defense", "defence", "def", "d", "defense dice", "defence dice", "defense die"],
    ),
    (Word::Stat(Stat::Life), &["life", "l", "hp"]),
    (Word::Stat(Stat::Wounds), &["wounds", "wound", "w"]),
    (Word::Stat(Stat::Figures), &["figures", "figure", "fig"]),
    (Word::Stat(Stat::Move), &["move", "movement", "mv", "m"]),
    (Word::Stat(Stat::Range), &["range", "rng", "r"]),
    (Word::Stat(Stat::Attack), &["attack", "att", "atk", "a", "attack dice", "attack die"]),
    (Word::Stat(Stat::Points), &["points", "point", "pts", "pt"]),
    (Word::Dice, &["dice", "die"]),
    (Word::Attacks, &["attacks of", "attack of", "attacks"]),
    (Word::Power(&EXTRA_SHIELDS), &["shield", "automatic shield", "auto shield"]),
    (Word::Power(&EXTRA_SKULLS), &["skull", "automatic skull", "auto skull"]),
    (Word::NoPowers, &["no powers", "without powers"]),
    (Word::Rarity(Rarity::Unique), &["unique"]),
    (Word::Rarity(Rarity::Uncommon), &["uncommon"]),
    (Word::Rarity(Rarity::Common), &["common"]),
    (Word::Kind(Kind::Hero), &["hero", "heroes"]),
    (Word::Kind(Kind::Squad), &["squad"]),
    (Word::Reach(Reach::Ranged), &["ranged", "ranged attack", "non adjacent"]),
    (Word::Reach(Reach::Adjacent), &["adjacent", "adjacent attack", "melee", "melee attack"]),
    (Word::Class(Class::Special), &["special", "special attack"]),
    (Word::Class(Class::Normal), &["normal", "normal attack"]),
];

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    Vocabulary::new(entries()).adding(ADDED.iter().copied()).not_covering(NOT_COVERED)
});

const ADDED: &[(Word, &[&str])] = &[
    (Word::Reach(Reach::Ranged), &["at range", "from range", "not adjacent", "shooting"]),
    (Word::Reach(Reach::Adjacent), &["in melee", "engaged"]),
    (Word::Power(&NAMED_RULES[0]), &["from height", "from above", "higher", "higher ground"]),
    (Word::Stat(Stat::Wounds), &["wound marker", "wounds taken"]),
    (Word::Stat(Stat::Life), &["life point"]),
    (Word::Attacks, &["attacks at", "shots of", "shots at"]),
];

#[rustfmt::skip]
const NOT_COVERED: &[&str] = &[
    "glyph", "aura", "defensive aura", "double attack", "evasive", "maul", "chomp", "shield wall",
    "swipe", "leaving engagement", "unblockable", "great height", "d20", "jungle", "shadow", "lava",
];

fn entries() -> impl Iterator<Item = (Word, &'static [&'static str])> {
    let powers = NAMED_RULES.iter().map(|rule| (Word::Power(rule), rule.spellings));
    WORDS.iter().copied().chain(powers)
}

impl Word {
    pub fn stat(self) -> Option<Stat> {
        match self {
            Self::Stat(stat) => Some(stat),
            _ => None,
        }
    }

    /// Whether it can change an answer when typed for `side`.
    pub fn serves(self, side: Side) -> bool {
        match self {
            Self::Power(rule) => rule.serves(side),
            Self::NoPowers | Self::Stat(Stat::Figures | Stat::Range) => true,
            Self::Stat(Stat::Attack)
            | Self::Dice
            | Self::Attacks
            | Self::Reach(_)
            | Self::Class(_) => side == Side::Attacker,
            Self::Stat(_) | Self::Rarity(_) | Self::Kind(_) => side == Side::Defender,
        }
    }
}

pub fn keywords(side: Side) -> Vec<&'static str> {
    entries().filter(|(word, _)| word.serves(side)).map(|(_, spellings)| spellings[0]).collect()
}

pub fn is_notation(line: &Line) -> bool {
    line.is_all_notation(&VOCABULARY)
}

/// Every card gives a defense, and no run of attacks does.
pub fn has_defense(line: &Line) -> bool {
    let mut cursor = line.cursor();
    let mut in_brackets = false;
    while let Some(token) = cursor.peek() {
        in_brackets = token.is_symbol('[') || (in_brackets && !token.is_symbol(']'));
        match cursor.phrase(&VOCABULARY) {
            Some(Word::Stat(Stat::Defense)) if !in_brackets => return true,
            Some(_) => {}
            None => cursor.advance(1),
        }
    }
    false
}

/// The word that comes next, without stepping over it.
pub fn next_word(mut cursor: Cursor) -> Option<Word> {
    cursor.phrase(&VOCABULARY)
}
