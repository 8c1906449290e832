//! The words of a stack.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::games::axis_and_allies::rules::Unit::*;
use crate::games::axis_and_allies::rules::{Building, Technology, Theatre, Unit};
use crate::notation::{Cursor, Quote, Refusal, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Unit(Spelling),
    /// One of what follows or, failing that, artillery.
    A,
    Building(Building),
    Technology(Technology),
    /// What a building has suffered.
    Damage,
    Count(u32),
    Damaged,
    Landed,
    Stranded,
    Scramble,
    Kamikaze,
    UnderWay,
    Then,
    Bonus,
    Ipc,
}

/// A unit as it was typed. Some letters wait on where the battle is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Plain(Unit),
    /// The `a` of `a t`: artillery on land, and at sea only a count.
    ArtilleryOnLand,
    /// A fighter in a raid. At sea it could be a ship.
    Escort,
    TankOrTransport,
    BomberOrBattleship,
    CruiserOrCarrier,
}

const fn plain(unit: Unit) -> Word {
    Word::Unit(Spelling::Plain(unit))
}

/// The usual spelling of each comes first.
#[rustfmt::skip]
const KEYWORDS: &[(Word, &[&str])] = &[
    (plain(Infantry), &["infantry", "inf", "i", "troop", "soldier", "man"]),
    (plain(Mech), &[
        "mech", "mechanized infantry", "mechanised infantry", "mechanized inf", "mechanised inf",
        "mechanized", "mechanised", "mech infantry", "mech inf", "mec", "m",
    ]),
    (plain(Artillery), &["artillery", "art", "arty", "rtl", "arti", "artil"]),
    (plain(Tank), &["tank", "arm", "armor", "armour", "tnk", "panzer", "tk"]),
    (plain(AaGun), &[
        "aa gun", "aa", "aaa", "aagun", "aaa gun", "flak", "antiaircraft", "anti aircraft",
        "antiaircraft gun", "anti aircraft gun", "antiaircraft artillery",
        "anti aircraft artillery", "anti air", "antiair",
    ]),
    (plain(Fighter), &[
        "fighter", "ftr", "fig", "f", "fgt", "fgtr", "fighter plane", "fighter aircraft",
        "interceptor", "escort fighter", "escort ftr", "fighter escort", "ftr escort",
    ]),
    (plain(TacticalBomber), &[
        "tactical bomber", "tactical", "tac", "tac bomber", "tac bmb", "tb", "tact", "tacb",
        "tacbomber",
    ]),
    (plain(Bomber), &[
        "bomber", "bmb", "bmr", "bom", "strat", "strat bomber", "strategic bomber", "sb", "bomb",
        "bmbr", "strategic", "stratbomber",
    ]),
    (plain(Submarine), &["submarine", "sub", "ss", "s", "u boat", "uboat"]),
    (plain(Transport), &[
        "transport", "trn", "tra", "trans", "tt", "tp", "trp", "tpt", "xport", "troop transport",
        "transport ship",
    ]),
    (plain(Destroyer), &["destroyer", "dd", "des", "dest", "d", "destr"]),
    (plain(Cruiser), &["cruiser", "cru", "ca", "cr", "crus", "cruis"]),
    (plain(Carrier), &[
        "carrier", "cv", "ac", "acc", "aircraft carrier", "car", "carr", "air carrier", "a/c",
    ]),
    (plain(Battleship), &["battleship", "bb", "bat", "bs", "battle ship", "bship", "b ship"]),
    (Word::Damaged, &["damaged", "dmg"]),
    (Word::Bonus, &["bonus"]),
    (Word::Then, &["then"]),
    (plain(Marine), &["marine", "mar", "mrn"]),
    (Word::Unit(Spelling::Escort), &["escort"]),
    (Word::Building(Building::Factory), &["factory", "ic", "industrial complex", "complex"]),
    (Word::Building(Building::MajorFactory), &[
        "major factory", "factory major", "major ic", "major industrial complex", "major complex",
        "major",
    ]),
    (Word::Building(Building::MinorFactory), &[
        "minor factory", "factory minor", "minor ic", "minor industrial complex", "minor complex",
        "minor",
    ]),
    (Word::Building(Building::Airfield), &["airfield", "air base", "airbase", "ab"]),
    (Word::Building(Building::Harbour), &["harbour", "harbor", "naval base", "navalbase", "nb"]),
    (Word::Damage, &["damage"]),
    (Word::Landed, &["landed", "amphibious", "amphib", "by sea", "from the sea"]),
    (Word::Stranded, &["stranded"]),
    (Word::Scramble, &["scramble", "can scramble", "may scramble"]),
    (Word::Kamikaze, &["kamikaze", "kamikaze token", "kami"]),
    (Word::UnderWay, &["under way", "underway", "fired", "has fired", "have fired", "already fired"]),
    (Word::Technology(Technology::Jets), &["jets", "jet power"]),
    (Word::Technology(Technology::Radar), &["radar"]),
    (Word::Ipc, &["ipc", "ipcs", "pu", "pus"]),
];

/// Not in the vocabulary, which would take the option `rounds` for its plural.
pub const ROUND: &str = "round";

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
    (Word::Count(7), &["seven"]),
    (Word::Count(8), &["eight"]),
    (Word::Count(9), &["nine"]),
    (Word::Count(10), &["ten"]),
    (Word::Count(11), &["eleven"]),
    (Word::Count(12), &["twelve"]),
];

/// What players name in two words, of which the second is a unit by itself.
struct Compound {
    word: Word,
    first: &'static [&'static str],
    /// In any of its spellings.
    second: Unit,
}

const COMPOUNDS: [Compound; 10] = [
    Compound {
        word: plain(Mech),
        first: &["mech", "mec", "mechanized", "mechanised", "m"],
        second: Infantry,
    },
    Compound {
        word: plain(TacticalBomber),
        first: &["tac", "tactical", "tact", "dive"],
        second: Bomber,
    },
    Compound { word: plain(Bomber), first: &["strat", "strategic", "str"], second: Bomber },
    Compound {
        word: plain(AaGun),
        first: &["aa", "aaa", "antiaircraft", "anti aircraft", "antiair", "anti air", "flak"],
        second: Artillery,
    },
    Compound {
        word: Word::Technology(Technology::SuperSubs),
        first: &["super"],
        second: Submarine,
    },
    Compound { word: Word::Technology(Technology::Jets), first: &["jet"], second: Fighter },
    Compound {
        word: Word::Technology(Technology::HeavyBombers),
        first: &["heavy", "hvy", "heavy strat", "heavy strategic"],
        second: Bomber,
    },
    Compound { word: Word::Technology(Technology::Radar), first: &["radar"], second: AaGun },
    Compound {
        word: Word::Technology(Technology::AdvancedArtillery),
        first: &["advanced", "adv"],
        second: Artillery,
    },
    Compound {
        word: Word::Technology(Technology::ImprovedMech),
        first: &["improved"],
        second: Mech,
    },
];

#[rustfmt::skip]
const NOT_COVERED: &[&str] = &[
    "rocket", "paratrooper", "airborne", "zombie", "long range", "blockhouse", "1914",
    "north africa",
];

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    Vocabulary::new(KEYWORDS.iter().chain(SHORTHAND).copied())
        .and(COMPOUNDS.iter().map(|compound| (compound.word, compound.spellings())))
        .not_covering(NOT_COVERED)
});

impl Compound {
    fn spellings(&self) -> Vec<String> {
        let own = KEYWORDS.iter().filter(|(word, _)| *word == plain(self.second));
        let letter = (self.second == Bomber).then_some("b");
        // `tac strat` is one of each.
        let is_noun = |spelling: &&str| {
            matches!(self.word, Word::Technology(_))
                || (!spelling.contains(' ') && !spelling.starts_with("strat") && *spelling != "sb")
        };
        let seconds =
            own.flat_map(|(_, spellings)| spellings.iter().copied()).filter(is_noun).chain(letter);
        // So is `m i`.
        let pairs = seconds
            .flat_map(|second| self.first.iter().map(move |first| format!("{first} {second}")));
        pairs.filter(|pair| pair.len() > 3).collect()
    }
}

/// The usual spelling of each keyword that passes `test`.
pub fn keywords(test: impl Fn(Word) -> bool) -> Vec<&'static str> {
    let is_offered =
        |word: &Word| !matches!(word, Word::Unit(Spelling::Escort) | Word::Technology(_));
    let words = KEYWORDS.iter().map(|(word, spellings)| (*word, spellings[0]));
    let technologies = Technology::VARIANTS.iter().map(|it| (Word::Technology(*it), it.into()));
    let all = words.filter(|(word, _)| is_offered(word)).chain(technologies);
    all.filter(|(word, _)| test(*word)).map(|(_, spelling)| spelling).collect()
}

/// A unit, where no count could stand.
pub fn unit(cursor: &mut Cursor) -> Option<Spelling> {
    cursor.attempt(|cursor| match cursor.phrase(&VOCABULARY)? {
        Word::Unit(spelling) => Some(spelling),
        Word::A => Some(Spelling::Plain(Artillery)),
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
            (Self::ArtilleryOnLand, _) => Ok(Artillery),
            (Self::Escort, Theatre::Land) => Ok(Fighter),
            (Self::Escort, Theatre::Sea) => either(Fighter, Destroyer),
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
            Self::ArtilleryOnLand => Artillery.short_name(),
            Self::Escort => "escort",
            Self::TankOrTransport => "t",
            Self::BomberOrBattleship => "b",
            Self::CruiserOrCarrier => "c",
        }
    }
}
