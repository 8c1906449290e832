//! The lists on a printed profile, and the weapons with names of their own.

use super::draft::Draft;
use super::marks::joiner;
use super::wargear::{self, Entry};
use super::words::{VOCABULARY, Word};
use super::{breaks, label, row};
use crate::notation::{Cursor, Refusal};

/// `Morgul bow` or `bow of the North`, which is no plain bow. `rangers with bows` have one.
pub fn named_bow(cursor: &mut Cursor) -> Option<Entry> {
    cursor.attempt(|cursor| {
        let start = cursor.mark();
        let words = |cursor: &mut Cursor| {
            let each = std::iter::from_fn(|| {
                label::is_at_part_of_a_name(*cursor).then(|| cursor.advance(1))
            });
            each.count()
        };
        let before = words(cursor);
        let Word::Rule(weapon) = cursor.phrase(&VOCABULARY)? else { return None };
        let after =
            if cursor.peek().is_some_and(|it| it.is_word("of")) { words(cursor) } else { 0 };
        let is_named =
            (weapon.keyword() == "bow" && before > 0) || (weapon.missile().is_some() && after > 1);
        is_named
            .then(|| wargear::in_brackets(wargear::plain_name(&cursor.quote_since(start).text())))
    })
}

/// A heading such as `Wargear:` and the list under it. They say what a model has, as an import does,
/// and not what it is doing. Lists of what it may buy, declare or cast are passed over.
pub fn under_heading(cursor: &mut Cursor, draft: &mut Draft) -> Result<bool, Refusal> {
    let Some(is_had) = cursor.attempt(heading) else { return Ok(false) };
    loop {
        let (start, mut end) = (cursor.mark(), *cursor);
        if !to_end_of_line(&mut end) {
            return Ok(true);
        }
        let line = end.quote_since(start);
        if is_had {
            if has_stats(*cursor, end) {
                return Ok(true);
            }
            wargear::entries(&line.text())
                .try_for_each(|it| draft.carry(wargear::entry(&it), &line))?;
        }
        *cursor = end;
        let goes_on = end.is_at_new_line() && end.eat(',') && heading(&mut end.ahead()).is_none();
        if !goes_on || breaks::stats_follow(end, &[], draft.role) {
            return Ok(true);
        }
        *cursor = end;
    }
}

fn heading(cursor: &mut Cursor) -> Option<bool> {
    let Word::List { is_had } = cursor.phrase(&VOCABULARY)? else { return None };
    let has_colon = cursor.eat(':');
    let has_new_line = cursor.is_at_new_line() && cursor.eat(',');
    (has_colon || has_new_line).then_some(is_had)
}

/// Up to a new line, another heading, or a mark that joins models. False if that is no way at all.
fn to_end_of_line(cursor: &mut Cursor) -> bool {
    let start = cursor.offset();
    let joins =
        |mut it: Cursor| !it.is_at_word() && !it.touches() && joiner(&mut it) || it.is_at(';');
    while !(cursor.is_done()
        || cursor.is_at_new_line()
        || joins(*cursor)
        || heading(&mut cursor.ahead()).is_some())
    {
        cursor.advance(1);
    }
    cursor.offset() > start
}

/// Outside brackets, where `Throw Stones (Strength 8)` has one.
fn has_stats(mut cursor: Cursor, end: Cursor) -> bool {
    let mut is_in_brackets = false;
    while cursor.offset() < end.offset() {
        is_in_brackets = cursor.is_at('(') || (is_in_brackets && !cursor.is_at(')'));
        let is_stat = cursor.ahead().stat(&VOCABULARY, Word::stat).is_some()
            || row::read(&mut cursor.ahead(), &[]).is_some();
        if is_stat && !is_in_brackets {
            return true;
        }
        cursor.advance(1);
    }
    false
}
