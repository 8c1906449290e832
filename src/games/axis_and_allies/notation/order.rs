//! An order of loss.

use super::{Spelling, VOCABULARY, Word, unit};
use crate::games::axis_and_allies::rules::{Entry, Losses, Unit};
use crate::notation::{Cursor, Line, Quote, Refusal, TokenKind};

const ADVICE: &str = "Name the units to lose first, as in `2 inf, art, 1 dd last`, or type `cheapest`, `weakest` or `best`.";
const MOST_COUNTED: u32 = 500;
const POLICIES: [(Losses, &[&str]); 3] = [
    (Losses::CHEAPEST, &["cheapest first", "cheapest"]),
    (Losses::Weakest, &["weakest first", "weakest"]),
    (Losses::Best, &["best play", "best", "optimal"]),
];

/// The words of an order, besides the units.
pub const ORDER_KEYWORDS: [&str; 4] = ["best", "cheapest", "weakest", "last"];

/// `check` is called on each unit as it is read.
pub fn read_order(
    line: &Line,
    check: impl Fn(Spelling, &Quote) -> Result<Unit, Refusal>,
) -> Result<Losses, Refusal> {
    let (mut cursor, mut entries) = (line.cursor(), Vec::new());
    loop {
        while cursor.separator()
            || cursor.eat('>')
            || cursor.eat('-')
            || cursor.eat_phrase(&VOCABULARY, Word::Then)
        {}
        if cursor.is_done() && !entries.is_empty() {
            return Ok(Losses::Listed(entries));
        } else if cursor.is_done() {
            return Err(Refusal::new("No unit is named.").about(line.parameter()).fix(ADVICE));
        }
        let start = cursor.mark();
        let is_next = |words: &[&str], cursor: &mut Cursor| {
            words.iter().any(|word| cursor.eat_spelling(word))
        };
        if let Some((losses, _)) =
            POLICIES.into_iter().find(|(_, words)| is_next(words, &mut cursor))
        {
            let refusal = || cursor.quote_since(start).refuse("is a whole order of loss");
            return (entries.is_empty() && cursor.is_done())
                .then_some(losses)
                .ok_or_else(|| refusal().fix("Type it alone, or list units instead."));
        }
        entries.push(entry(&mut cursor, &check)?);
    }
}

/// `inf`, `2 inf` or `1 dd last`. TripleA writes `*^infantry` and `2^infantry`.
fn entry(
    cursor: &mut Cursor,
    check: impl Fn(Spelling, &Quote) -> Result<Unit, Refusal>,
) -> Result<Entry, Refusal> {
    let opening = cursor.mark();
    let before = cursor.count_before().or_else(|| cursor.number());
    if before.is_none() {
        let _ = cursor.eat_if(|token| token.kind == TokenKind::Times || token.is_word("all"));
    }
    cursor.eat('^');
    let start = cursor.mark();
    let spelling = unit(cursor).ok_or_else(|| match (&before, cursor.is_at_word()) {
        (_, true) if !cursor.ahead().eat_phrase(&VOCABULARY, Word::Damaged) => {
            cursor.unknown(&VOCABULARY, "a unit", ADVICE)
        }
        (Some(count), false) => count.quote.refuse("has no unit after it").fix(ADVICE),
        _ if cursor.is_done() => {
            cursor.quote_since(opening).refuse("has no unit after it").fix(ADVICE)
        }
        _ => cursor.quote_next().refuse("is not a kind of unit").fix(ADVICE),
    })?;
    let unit = check(spelling, &cursor.quote_since(start))?;
    let count = before.map(|count| count.within(0..=MOST_COUNTED, "a count")).transpose()?;
    let is_last = !cursor.eat_spelling("first") && cursor.eat_spelling("last");
    Ok(Entry { unit, count: count.map(|count| count as u16), is_last })
}

/// `None` where it is left to good play.
pub fn write_order(losses: &Losses) -> Option<String> {
    match losses {
        Losses::Good => None,
        Losses::Listed(entries) if entries.is_empty() => Some("cheapest".to_owned()),
        Losses::Listed(entries) => {
            Some(entries.iter().map(write_entry).collect::<Vec<_>>().join(", "))
        }
        Losses::Weakest => Some("weakest".to_owned()),
        Losses::Best => Some("best".to_owned()),
    }
}

pub fn write_entry(entry: &Entry) -> String {
    let count = entry.count.map(|count| format!("{count} ")).unwrap_or_default();
    format!("{count}{}{}", entry.unit.short_name(), if entry.is_last { " last" } else { "" })
}
