//! The words of a stack.

use std::sync::LazyLock;

use serde::Deserialize;
use strum::VariantArray;

use crate::data::table;
use crate::games::axis_and_allies::rules::{Building, Technology, Theatre, Unit};
use crate::notation::{Cursor, Quote, Refusal, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Word {
    /// One of what follows or, failing that, artillery.
    A,
    /// The damage that a building has suffered.
    Damage,
    Damaged,
    Landed,
    Stranded,
    Scramble,
    Kamikaze,
    UnderWay,
    Then,
    Bonus,
    Ipc,
    #[serde(untagged)]
    Unit(Spelling),
    #[serde(untagged)]
    Building(Building),
    #[serde(untagged)]
    Technology(Technology),
    #[serde(untagged)]
    Count(u32),
}

/// A unit as it was typed. Some letters wait on where the battle is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spelling {
    /// The `a` of `a t`: artillery on land, and at sea only a count.
    ArtilleryOnLand,
    /// A fighter in a raid. At sea it could be a ship.
    Escort,
    TankOrTransport,
    BomberOrBattleship,
    CruiserOrCarrier,
    #[serde(untagged)]
    Plain(Unit),
}

/// Not in the vocabulary, which would take the option `rounds` for its plural.
pub const ROUND: &str = "round";

table!(static WORDS: [Spellings<Word>] = "axis-and-allies/words.jsonl");
table!(static COMPOUNDS: [Compound] = "axis-and-allies/compounds.jsonl");
table!(static NOT_COVERED: [&str] = "axis-and-allies/not-covered.jsonl");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spellings<Meaning> {
    pub means: Meaning,
    /// The usual one comes first.
    pub spellings: Vec<String>,
}

/// A name of two words, of which the second is a unit by itself.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Compound {
    means: Word,
    first: Vec<String>,
    /// In any of its spellings.
    second: Unit,
}

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    Vocabulary::new(WORDS.iter().map(|row| (row.means, &row.spellings)))
        .and(COMPOUNDS.iter().map(|compound| (compound.means, compound.spellings())))
        .not_covering(&NOT_COVERED)
});

impl Compound {
    fn spellings(&self) -> Vec<String> {
        let own = WORDS.iter().filter(|row| row.means == Word::Unit(Spelling::Plain(self.second)));
        let letter = (self.second == Unit::Bomber).then_some("b");
        // `tac strat` is one of each.
        let is_noun = |spelling: &&str| {
            matches!(self.means, Word::Technology(_))
                || (!spelling.contains(' ') && !spelling.starts_with("strat") && *spelling != "sb")
        };
        let seconds = own.flat_map(|row| &row.spellings).map(String::as_str).filter(is_noun);
        let pairs = |second| self.first.iter().map(move |first| format!("{first} {second}"));
        // So is `m i`.
        seconds.chain(letter).flat_map(pairs).filter(|pair| pair.len() > 3).collect()
    }
}

/// The usual spelling of each keyword that passes `test`. Shorthand is not offered.
pub fn keywords(test: impl Fn(Word) -> bool) -> Vec<&'static str> {
    let words = WORDS.iter().filter(|row| match row.means {
        Word::Unit(spelling) => matches!(spelling, Spelling::Plain(_)),
        word => !matches!(word, Word::A | Word::Count(_) | Word::Technology(_)),
    });
    let technologies = Technology::VARIANTS.iter().map(|it| (Word::Technology(*it), it.name()));
    let all = words.map(|row| (row.means, row.spellings[0].as_str())).chain(technologies);
    all.filter(|(word, _)| test(*word)).map(|(_, spelling)| spelling).collect()
}

/// A unit, where no count could stand.
pub fn unit(cursor: &mut Cursor) -> Option<Spelling> {
    cursor.attempt(|cursor| match cursor.phrase(&VOCABULARY)? {
        Word::Unit(spelling) => Some(spelling),
        Word::A => Some(Spelling::Plain(Unit::Artillery)),
        _ => None,
    })
}

/// What a number can count.
pub fn countable(cursor: &mut Cursor) -> Option<Word> {
    let is_countable = |word: &Word| {
        matches!(
            word,
            Word::Unit(_) | Word::A | Word::Building(_) | Word::Technology(_) | Word::Damage
        )
    };
    cursor.attempt(|cursor| cursor.phrase(&VOCABULARY).filter(is_countable))
}

pub fn damaged(cursor: &mut Cursor) -> bool {
    cursor.eat_phrase(&VOCABULARY, Word::Damaged)
}

/// With or without brackets.
pub fn landed(cursor: &mut Cursor) -> bool {
    let found = cursor.attempt(|cursor| {
        let is_bracketed = cursor.eat('(');
        (cursor.eat_phrase(&VOCABULARY, Word::Landed) && (!is_bracketed || cursor.eat(')')))
            .then_some(())
    });
    found.is_some()
}

impl Spelling {
    pub fn unit(self, theatre: Theatre, quote: &Quote) -> Result<Unit, Refusal> {
        let either = |one: Unit, other: Unit| {
            let refusal = quote.refuse(format!("could be a {} or a {}", one.name(), other.name()));
            Err(refusal.fix(format!("Type `{}` or `{}`.", one.short_name(), other.short_name())))
        };
        match (self, theatre) {
            (Self::Plain(unit), _) => Ok(unit),
            (Self::ArtilleryOnLand, _) => Ok(Unit::Artillery),
            (Self::Escort, Theatre::Land) => Ok(Unit::Fighter),
            (Self::Escort, Theatre::Sea) => either(Unit::Fighter, Unit::Destroyer),
            (Self::TankOrTransport, Theatre::Land) => Ok(Unit::Tank),
            (Self::TankOrTransport, Theatre::Sea) => Ok(Unit::Transport),
            (Self::BomberOrBattleship, Theatre::Land) => Ok(Unit::Bomber),
            (Self::BomberOrBattleship, Theatre::Sea) => either(Unit::Bomber, Unit::Battleship),
            (Self::CruiserOrCarrier, _) => either(Unit::Cruiser, Unit::Carrier),
        }
    }

    pub fn short_name(self) -> &'static str {
        match self {
            Self::Plain(unit) => unit.short_name(),
            Self::ArtilleryOnLand => Unit::Artillery.short_name(),
            Self::Escort => "escort",
            Self::TankOrTransport => "t",
            Self::BomberOrBattleship => "b",
            Self::CruiserOrCarrier => "c",
        }
    }
}
