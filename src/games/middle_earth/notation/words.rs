//! Every word of the notation, and its spellings.

use std::sync::LazyLock;

use strum::IntoEnumIterator;

use crate::games::middle_earth::rules::{Damage, Effect, Item, Role, Rule, Stat};
use crate::notation::{Cursor, Line, Token, TokenKind, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word {
    Stat(Stat),
    Rule(Rule),
    Other(&'static str),
    /// `M/W/F` as one word.
    MightWillFate,
    /// `Name`, on a pasted profile.
    Heading,
    /// The heading of a list, such as `Wargear`. Some list only what a model may have or do.
    List {
        is_had: bool,
    },
    On,
    /// Between the two dice of `6 by 4`.
    By,
    Duel,
    ToWound,
    ToHit,
    InTheWay,
    Rolled,
    No,
    OneHanded,
}

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    let stats = Stat::iter().filter(|stat| *stat != Stat::CourageRoll);
    Vocabulary::new(stats.map(|stat| (Word::Stat(stat), stat.spellings())))
        .and(Rule::all().map(|rule| (Word::Rule(rule), rule.spellings())))
        .and(WORDS.iter().copied())
        .and(CHANGE_NO_ROLL.iter().map(|word| (Word::Other(word), [word])))
        .and(ARMOUR.iter().map(|(word, _)| (Word::Other(word), [word])))
        .not_covering(NOT_COVERED)
});

#[rustfmt::skip]
const WORDS: &[(Word, &[&str])] = &[
    (Word::On, &["on", "wounding on", "need", "needing", "wounding"]),
    (Word::Duel, &["duel", "to duel", "duel roll"]),
    (Word::ToWound, &["to wound", "wound roll"]),
    (Word::By, &["by", "followed by"]),
    (Word::MightWillFate, &["mwf"]),
    (Word::Heading, &["name"]),
    (Word::List { is_had: true }, &["wargear", "special rules", "rules"]),
    (Word::List { is_had: false }, &["heroic actions", "options", "magical powers"]),
    (Word::ToHit, &["hit", "to hit", "hitting"]),
    (Word::InTheWay, &["in the way", "in the way test", "itw"]),
    (Word::Rolled, &["rolled", "rolls"]),
    (Word::No, &["no", "without"]),
    (Word::OneHanded, &["1h", "one handed", "1 handed", "one hand"]),
];

/// Wargear and rules that change no roll of any command.
#[rustfmt::skip]
const CHANGE_NO_ROLL: &[&str] = &[
    "sword", "axe", "dagger", "staff", "hand weapon", "light shield", "terror", "fearful", "dominant",
    "woodland creature", "cave dweller",
    "mountain dweller", "horse lord", "large target", "stalk unseen",
    "spectral walk", "swift movement", "fleetfoot", "fell sight", "fly", "will of evil",
    "general hunter", "master of battle", "unholy resurrection",
];

#[rustfmt::skip]
const NOT_COVERED: &[&str] = &[
    "hurl", "barge", "feint", "stab", "bash", "whirl", "stun", "piercing strike", "bludgeon",
    "heroic move", "heroic march", "heroic shoot", "thrown rider", "thrown", "strike the mount",
    "strike mount", "strike at the mount", "at the mount", "mount", "cleaving blow",
    "oblivious to pain", "savage hunters", "mighty hero", "set ablaze",
];

/// The next word. Any that ends as `orcbane` does is `bane`.
pub fn word(cursor: &mut Cursor) -> Option<Word> {
    let is_bane =
        |token: &Token| matches!(&token.kind, TokenKind::Word(it) if it.ends_with("bane"));
    let bane = || Word::Rule(Rule::with(Effect::Deals(Damage { least: 1, most: 3 })));
    cursor.phrase(&VOCABULARY).or_else(|| cursor.eat_if(is_bane).then(bane))
}

/// The words of a line, wherever they stand.
pub fn words_in(line: &Line) -> Vec<Word> {
    let (mut cursor, mut words) = (line.cursor(), Vec::new());
    while !cursor.is_done() {
        match word(&mut cursor) {
            Some(word) => words.push(word),
            None => cursor.advance(1),
        }
    }
    words
}

/// The words to offer while a line is being typed.
pub fn keywords(role: Role) -> Vec<&'static str> {
    let rules = Rule::all().filter(|rule| rule.serves(role)).map(Rule::keyword);
    let stats = Stat::iter().filter(|stat| role.reads(*stat) && *stat != Stat::CourageRoll);
    let others: &[_] = match role {
        Role::Fighter | Role::Saved => &["duel -1", "wound +1", "rolled", "no might", "1h"],
        Role::Shooter => &["hit -1", "wound +1", "no might"],
        Role::Target => &["in the way", "no might"],
        Role::Caster | Role::Resister | Role::Tested => &["no might"],
    };
    rules.chain(stats.map(|stat| stat.spellings()[0])).chain(others.iter().copied()).collect()
}

/// Whether the line has a stat such as `F5`, which the `f1` of `3i2f1t` is not.
pub fn has_stat_by_letter(line: &Line, wanted: &str) -> bool {
    let tokens = line.tokens();
    let is_number = |token: &Token| matches!(token.kind, TokenKind::Number(_));
    let counts_come_first =
        matches!(tokens, [count, unit, ..] if is_number(count) && unit.kind != TokenKind::Times);
    tokens.array_windows().any(|[letter, value]| {
        letter.is_word(wanted)
            && !(counts_come_first && letter.touches_previous)
            && value.touches_previous
            && is_number(value)
    })
}

impl Word {
    pub fn stat(self) -> Option<Stat> {
        match self {
            Self::Stat(stat) => Some(stat),
            _ => None,
        }
    }

    /// The item, if the word is one on its own.
    pub fn item(self) -> Option<Item> {
        match self {
            Self::Rule(rule) => Some(Item::Rule(rule)),
            Self::Other(other) => Some(Item::Other(other)),
            _ => None,
        }
    }
}

impl Stat {
    /// The full word first, and the one that is written last.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Fight => &["Fight", "fight value", "FV", "F"],
            Self::Shoot => &["Shoot", "shoot value", "Sv"],
            Self::Strength => &["Strength", "str", "S"],
            Self::Defence => &["Defence", "defense", "def", "D"],
            Self::Attacks => &["Attacks", "att", "atk", "A"],
            Self::Wounds => &["Wounds", "W"],
            Self::Might => &["Might", "M"],
            Self::Will => &["Will"],
            Self::Fate => &["Fate"],
            Self::Move => &["Move", "movement", "Mv"],
            Self::Courage | Self::CourageRoll => &["Courage", "C"],
            Self::Intelligence => &["Intelligence", "int", "I"],
            Self::Dice => &["dice", "duel dice", "die", "dice"],
            Self::Strikes => &["strikes"],
            Self::Casting => &["casting value", "cast on", "casting on", "casting", "cast"],
            Self::Shots => &["shots"],
            Self::Missile => &["missile"],
        }
    }

    pub fn abbreviation(self) -> &'static str {
        self.spellings()[self.spellings().len() - 1]
    }
}

/// What each adds to a Defence.
pub const ARMOUR: [(&str, i8); 6] = [
    ("armour", 1),
    ("armor", 1),
    ("heavy armour", 2),
    ("heavy armor", 2),
    ("dwarf armour", 2),
    ("heavy dwarf armour", 3),
];

#[cfg(feature = "terminal")]
pub fn is_a_stat(text: &str) -> bool {
    let line = Line::alone(text);
    let mut cursor = line.cursor();
    word(&mut cursor).and_then(Word::stat).is_some() && cursor.is_done()
}
