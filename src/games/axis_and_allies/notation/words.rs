//! The words of a stack.

use std::sync::LazyLock;

use crate::games::axis_and_allies::rules::Unit::*;
use crate::games::axis_and_allies::rules::{Theatre, Unit};
use crate::notation::{Quote, Refusal, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Unit(Spelling),
    /// One of what follows or, failing that, artillery.
    A,
    Count(u32),
    Damaged,
    Then,
    Bonus,
}

/// A unit as it was typed. Some letters wait on where the battle is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Plain(Unit),
    TankOrTransport,
    BomberOrBattleship,
    CruiserOrCarrier,
}

const fn unit(unit: Unit) -> Word {
    Word::Unit(Spelling::Plain(unit))
}

/// These are the ones that are offered while typing.
#[rustfmt::skip]
const KEYWORDS: &[(Word, &[&str])] = &[
    (unit(Infantry), &["infantry", "inf", "i"]),
    (unit(Mech), &[
        "mech", "mechanized infantry", "mechanised infantry", "mechanized inf", "mechanised inf",
        "mechanized", "mechanised", "mech infantry", "mech inf", "mec", "m",
    ]),
    (unit(Artillery), &["artillery", "art", "arty", "rtl"]),
    (unit(Tank), &["tank", "arm", "armor", "armour", "tnk"]),
    (unit(AaGun), &[
        "aa gun", "aa", "aaa", "aagun", "aaa gun", "flak", "antiaircraft", "anti aircraft",
        "antiaircraft gun", "anti aircraft gun", "antiaircraft artillery", "anti aircraft artillery",
    ]),
    (unit(Fighter), &["fighter", "ftr", "fig", "f"]),
    (unit(TacticalBomber), &["tactical bomber", "tactical", "tac", "tac bomber", "tac bmb"]),
    (unit(Bomber), &["bomber", "bmb", "bmr", "bom", "strat", "strat bomber", "strategic bomber"]),
    (unit(Submarine), &["submarine", "sub", "ss", "s"]),
    (unit(Transport), &["transport", "trn", "tra", "trans", "tt"]),
    (unit(Destroyer), &["destroyer", "dd", "des", "dest", "d"]),
    (unit(Cruiser), &["cruiser", "cru", "ca"]),
    (unit(Carrier), &["carrier", "cv", "ac", "acc", "aircraft carrier"]),
    (unit(Battleship), &["battleship", "bb", "bat", "bs", "battle ship"]),
    (Word::Damaged, &["damaged", "dmg"]),
    (Word::Bonus, &["bonus"]),
    (Word::Then, &["then"]),
];

const SHORTHAND: &[(Word, &[&str])] = &[
    (Word::A, &["a"]),
    (Word::Unit(Spelling::TankOrTransport), &["t"]),
    (Word::Unit(Spelling::BomberOrBattleship), &["b"]),
    (Word::Unit(Spelling::CruiserOrCarrier), &["c"]),
    (Word::Count(1), &["one", "an"]),
    (Word::Count(2), &["two"]),
    (Word::Count(3), &["three"]),
    (Word::Count(4), &["four"]),
    (Word::Count(5), &["five"]),
    (Word::Count(6), &["six"]),
];

pub static VOCABULARY: LazyLock<Vocabulary<Word>> =
    LazyLock::new(|| Vocabulary::new(KEYWORDS.iter().chain(SHORTHAND).copied()));

/// The usual spelling of each keyword that passes `test`.
pub fn keywords(test: impl Fn(Word) -> bool) -> Vec<&'static str> {
    KEYWORDS.iter().filter(|(word, _)| test(*word)).map(|(_, spellings)| spellings[0]).collect()
}

impl Word {
    /// The unit that this is wherever a count cannot stand.
    pub fn as_unit(self) -> Option<Spelling> {
        match self {
            Self::Unit(spelling) => Some(spelling),
            Self::A => Some(Spelling::Plain(Artillery)),
            _ => None,
        }
    }
}

impl Spelling {
    pub fn unit(self, theatre: Theatre, quote: &Quote) -> Result<Unit, Refusal> {
        let either = |one: Unit, other: Unit| {
            let refusal = quote.refuse(format!("could be a {} or a {}", one.name(), other.name()));
            Err(refusal.fix(format!("Type `{}` or `{}`.", one.short_name(), other.short_name())))
        };
        match (self, theatre) {
            (Self::Plain(unit), _) => Ok(unit),
            (Self::TankOrTransport, Theatre::Land) => Ok(Tank),
            (Self::TankOrTransport, Theatre::Sea) => Ok(Transport),
            (Self::BomberOrBattleship, Theatre::Land) => Ok(Bomber),
            (Self::BomberOrBattleship, Theatre::Sea) => either(Bomber, Battleship),
            (Self::CruiserOrCarrier, _) => either(Cruiser, Carrier),
        }
    }

    pub fn short_name(self) -> &'static str {
        match self {
            Self::Plain(unit) => unit.short_name(),
            Self::TankOrTransport => "t",
            Self::BomberOrBattleship => "b",
            Self::CruiserOrCarrier => "c",
        }
    }
}
