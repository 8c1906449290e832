//! Which unit a number counts.

use super::{VOCABULARY, Word, countable, damaged, remarks};
use crate::notation::{Cursor, Mark, Number, Refusal, Token};

/// The `3` of `3 inf`, or the `3x` or `a` in its place.
pub fn leading_count(cursor: &mut Cursor) -> Option<Number> {
    if let Some(count) = cursor.count_before().or_else(|| cursor.number()) {
        cursor.eat(':');
        return Some(count);
    }
    let start = cursor.mark();
    cursor.attempt(|cursor| {
        let value = match cursor.phrase(&VOCABULARY)? {
            Word::Count(value) => value,
            Word::A if cursor.is_at_word() && !is_at_land_letter(*cursor) => {
                let mut ahead = *cursor;
                let is_another_item = ahead.separator()
                    || ahead.filler()
                    || ahead.eat_phrase(&VOCABULARY, Word::Then)
                    || ahead.eat_phrase(&VOCABULARY, Word::Bonus);
                (!is_another_item).then_some(1)?
            }
            _ => return None,
        };
        Some(Number { value, quote: cursor.quote_since(start) })
    })
}

/// A unit's count, from `before` it or from what follows it: `x3`, `: 3` or `3`.
pub fn whole_count(
    cursor: &mut Cursor,
    before: Option<Number>,
    start: Mark,
    line_opens_with_count: bool,
) -> Result<Option<Number>, Refusal> {
    let after = cursor
        .count_after()
        .or_else(|| cursor.attempt(|cursor| cursor.eat(':').then(|| cursor.number())?));
    match (before, after) {
        (Some(_), Some(_)) => Err(cursor
            .quote_since(start)
            .refuse("has two counts")
            .fix("Give it one, before or after.")),
        (None, None) => bare_count(cursor, start, line_opens_with_count),
        (before, after) => Ok(before.or(after)),
    }
}

/// The `3` of `inf 3`, unless it may as well belong to what follows.
fn bare_count(
    cursor: &mut Cursor,
    start: Mark,
    line_opens_with_count: bool,
) -> Result<Option<Number>, Refusal> {
    let unit_alone = cursor.quote_since(start).text();
    let (before, touches) = (*cursor, cursor.touches());
    let Some(count) = plain_number(cursor) else { return Ok(None) };
    if (touches && !cursor.touches()) || no_unit_wants_a_count(*cursor) {
        return Ok(Some(count));
    }
    // With a 1, both readings are the same.
    if line_opens_with_count || (count.value == 1 && !count.is_searched_for()) {
        *cursor = before;
        return Ok(None);
    }
    let (next, count) = (cursor.mark(), count.quote.text());
    remarks::skip_all(cursor);
    countable(cursor);
    let next = cursor.quote_since(next).text();
    Err(cursor
        .quote_since(start)
        .refuse(format!(
            "could be `{count} {unit_alone}, 1 {next}` or `1 {unit_alone}, {count} {next}`"
        ))
        .fix("Put a count before each unit."))
}

/// A number that does not begin `3x` or `15%`.
fn plain_number(cursor: &mut Cursor) -> Option<Number> {
    cursor.attempt(|cursor| {
        let number = cursor.number()?;
        let is_taken = cursor.is_at_times() || cursor.is_at('%');
        (!is_taken).then_some(number)
    })
}

/// Whether each unit from here to the next separator has a count after it.
fn no_unit_wants_a_count(mut cursor: Cursor) -> bool {
    loop {
        remarks::skip_all(&mut cursor);
        damaged(&mut cursor);
        if countable(&mut cursor).is_none() {
            return true;
        }
        cursor.eat(':');
        if cursor.count_after().or_else(|| plain_number(&mut cursor)).is_none() {
            return false;
        }
    }
}

/// Whether a one-letter unit that can fight on land comes next.
pub fn is_at_land_letter(cursor: Cursor) -> bool {
    let is_letter =
        |next: &Token| ["i", "m", "a", "t", "f", "b"].iter().any(|letter| next.is_word(letter));
    let mut after = cursor;
    countable(&mut after);
    cursor.peek().is_some_and(is_letter) && after.rest().len() + 1 == cursor.rest().len()
}

/// The `8` of `factory 8`, `factory (8)` or `8 factory`. The 1 of `1 factory` only counts it.
pub fn territory_value(
    cursor: &mut Cursor,
    before: Option<Number>,
    start: Mark,
) -> Result<Option<u32>, Refusal> {
    let in_brackets =
        |cursor: &mut Cursor| cursor.eat('(').then(|| cursor.number())?.filter(|_| cursor.eat(')'));
    let value = match cursor.attempt(in_brackets) {
        Some(value) => Some(value),
        None => whole_count(cursor, before.filter(|count| count.value != 1), start, true)?,
    };
    Ok(value.map(|value| value.value))
}

/// As in `3 inf, 1914`.
pub fn is_lone_number(mut cursor: Cursor) -> bool {
    cursor.number().is_some() && (cursor.is_done() || cursor.separator())
}
