//! Money to spend, as in `24 ipc` or `24 ipc of inf art tank`.

use super::words::{Spelling, VOCABULARY, Word, unit};
use crate::games::axis_and_allies::rules::Unit;
use crate::notation::{Cursor, Quote, Refusal};

#[derive(Debug, Clone)]
pub struct Money {
    pub ipc: u32,
    pub kinds: Vec<Kind>,
    pub quote: Quote,
}

#[derive(Debug, Clone)]
pub struct Kind {
    pub spelling: Spelling,
    pub word: Quote,
}

pub fn money(cursor: &mut Cursor) -> Result<Option<Money>, Refusal> {
    let start = cursor.mark();
    let ipc = cursor.attempt(|cursor| {
        cursor.eat_spelling("buy");
        cursor.number().filter(|_| cursor.eat_phrase(&VOCABULARY, Word::Ipc))
    });
    let Some(ipc) = ipc else { return Ok(None) };
    let mut kinds = Vec::new();
    if cursor.eat_spelling("of") || cursor.eat_spelling("worth of") {
        while let Some(kind) = cursor.attempt(kind) {
            kinds.push(kind);
        }
        if kinds.is_empty() {
            let advice = "Name the kinds to buy, with no counts: `24 ipc of inf art tank`.";
            return Err(match cursor.is_at_word() {
                true => cursor.unknown(&VOCABULARY, "a unit", advice),
                false => cursor.quote_since(start).refuse("has no unit after it").fix(advice),
            });
        }
    }
    Ok(Some(Money { ipc: ipc.value, kinds, quote: cursor.quote_since(start) }))
}

fn kind(cursor: &mut Cursor) -> Option<Kind> {
    while cursor.separator() {}
    let start = cursor.mark();
    // In a list, `tac bmb` is two kinds and not a tactical bomber.
    let listed = cursor.attempt(|cursor| {
        let first = short_name(cursor)?;
        short_name(&mut cursor.ahead()).map(|_| Spelling::Plain(first))
    });
    let spelling = listed.or_else(|| unit(cursor))?;
    Some(Kind { spelling, word: cursor.quote_since(start) })
}

fn short_name(cursor: &mut Cursor) -> Option<Unit> {
    Unit::all().find(|unit| cursor.eat_if(|token| token.is_word(unit.short_name())))
}
