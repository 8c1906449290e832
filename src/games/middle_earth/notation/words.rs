//! The words and marks of the notation. A plus can end a roll, sign a modifier or join two models.

use std::sync::LazyLock;

use serde::Deserialize;

use super::rules::{Damage, Effect, Item, Role, Rule, STATS, Stat};
use crate::data::table;
use crate::notation::{Cursor, Line, Token, TokenKind, Vocabulary};

table!(pub static WORDS: [Spellings] = "middle-earth/words.jsonl");
table!(pub static OTHER_WORDS: [OtherWord] = "middle-earth/other-words.jsonl");
table!(static NOT_COVERED: [&str] = "middle-earth/not-covered.jsonl");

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
    let is_bane = |it: &Token| matches!(&it.kind, TokenKind::Word(it) if it.ends_with("bane"));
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
    let counts_come_first =
        matches!(tokens, [count, unit, ..] if count.is_number() && unit.kind != TokenKind::Times);
    tokens.array_windows().any(|[letter, value]| {
        letter.is_word(wanted)
            && !(counts_come_first && letter.touches_previous)
            && value.touches_previous
            && value.is_number()
    })
}

impl Word {
    pub fn stat(self) -> Option<Stat> {
        if let Self::Stat(stat) = self { Some(stat) } else { None }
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

pub fn is_a_stat(text: &str) -> bool {
    let line = Line::alone(text);
    let mut cursor = line.cursor();
    word(&mut cursor).and_then(Word::stat).is_some() && cursor.is_done()
}

pub fn word_ahead(mut cursor: Cursor) -> Option<Word> {
    word(&mut cursor)
}

pub fn is_at_stat(mut cursor: Cursor) -> bool {
    cursor.stat(&VOCABULARY, Word::stat).is_some()
}

/// Whether this very word is next, whatever it means.
pub fn is_at_text(cursor: Cursor, text: &str) -> bool {
    cursor.peek().is_some_and(|next| next.is_word(text))
}

/// Steps over a mark or word that joins two models.
pub fn joiner(cursor: &mut Cursor) -> bool {
    let joins =
        |token: &Token| token.is_symbol('+') || token.is_symbol(';') || token.is_word("and");
    !starts_with_sign(*cursor) && cursor.eat_if(joins)
}

/// Whether the sign here is a modifier's. Those of `+2h` and `+2 pikes` are not.
pub fn starts_with_sign(mut cursor: Cursor) -> bool {
    let mut after = cursor;
    let sign = after.modifier().map(|signed| signed.meaning);
    let is_signed = sign.is_some_and(|sign| sign < 0 || !is_at_support(after));
    cursor.advance(1);
    is_signed && word(&mut cursor).is_none()
}

pub fn is_at_support(mut cursor: Cursor) -> bool {
    matches!(word(&mut cursor), Some(Word::Rule(rule)) if rule.supports())
}

/// Steps over the plus of `5+`, but not over one that joins two models.
pub fn eat_plus(cursor: &mut Cursor) -> bool {
    let Some(plus) = cursor.peek().filter(|token| token.is_symbol('+')) else { return false };
    let mut after = *cursor;
    after.advance(1);
    let ends_the_model = after.is_done() || after.ahead().separator();
    let is_eaten =
        ends_the_model || (plus.touches_previous && after.ahead().count_before().is_none());
    cursor.advance(usize::from(is_eaten));
    is_eaten
}

/// The plus of `C3+F4`.
pub fn is_tight_join(mut cursor: Cursor) -> bool {
    let is_mark = |token: &Token| matches!(token.kind, TokenKind::Symbol(_));
    cursor.eat('+') && cursor.touches() && !cursor.eat_if(is_mark)
}
