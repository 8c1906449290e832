//! Every word of the notation, and its spellings.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::data::table;
use crate::games::middle_earth::rules::{Damage, Effect, Item, Role, Rule, STATS, Stat};
use crate::notation::{Cursor, Line, Token, TokenKind, Vocabulary};

table!(pub static WORDS: [Spellings] = "middle-earth/words.jsonl");
table!(pub static OTHER_WORDS: [OtherWord] = "middle-earth/other_words.jsonl");
table!(static NOT_COVERED: [&str] = "middle-earth/not_covered.jsonl");

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Word {
    Stat(Stat),
    #[serde(skip)]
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spellings {
    #[serde(bound = "'de: 'static")]
    pub word: Word,
    spellings: Vec<String>,
    /// The refusal of the word when it is no part of an item.
    pub if_alone: Option<Fault>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub problem: String,
    pub fix: String,
}

/// Wargear or a rule that changes no roll of any command.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OtherWord {
    pub word: &'static str,
    /// The Defence that it adds to a saved profile.
    pub armour: Option<i8>,
}

pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    let stats = STATS.iter().filter(|row| row.stat != Stat::CourageRoll);
    Vocabulary::new(stats.map(|row| (Word::Stat(row.stat), &row.spellings)))
        .and(Rule::all().map(|rule| (Word::Rule(rule), &rule.row().spellings)))
        .and(WORDS.iter().map(|row| (row.word, &row.spellings)))
        .and(OTHER_WORDS.iter().map(|row| (Word::Other(row.word), [row.word])))
        .not_covering(&NOT_COVERED)
});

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
    let stats = STATS.iter().filter(|row| role.reads(row.stat) && row.stat != Stat::CourageRoll);
    rules.chain(stats.map(|row| row.spellings[0])).chain(role.row().completions.clone()).collect()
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

    /// Whether it is a rule that has a part in this role.
    pub fn serves(self, role: Role) -> bool {
        matches!(self, Self::Rule(rule) if rule.serves(role))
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

#[cfg(feature = "terminal")]
pub fn is_a_stat(text: &str) -> bool {
    let line = Line::alone(text);
    let mut cursor = line.cursor();
    word(&mut cursor).and_then(Word::stat).is_some() && cursor.is_done()
}
