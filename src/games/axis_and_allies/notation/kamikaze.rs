//! `2 kamikaze at cv`.

use super::counts::leading_count;
use super::words::{Spelling, VOCABULARY, Word, unit};
use crate::notation::{Cursor, Quote, Refusal};

/// Japan has six tokens.
const MOST_DICE: u32 = 6;

#[derive(Debug, Clone)]
pub struct Strike {
    pub dice: u16,
    pub target: Spelling,
    pub quote: Quote,
}

pub fn kamikaze(cursor: &mut Cursor) -> Result<Option<Strike>, Refusal> {
    let (start, mut ahead) = (cursor.mark(), *cursor);
    let count = leading_count(&mut ahead);
    if !ahead.eat_phrase(&VOCABULARY, Word::Kamikaze) {
        return Ok(None);
    }
    *cursor = ahead;
    let dice =
        count.map_or(Ok(1), |count| count.within(0..=MOST_DICE, "the number of kamikazes"))?;
    let has_link = ["at", "on", "against"].iter().any(|word| cursor.eat_spelling(word));
    let _ = has_link && ["the", "a"].iter().any(|word| cursor.eat_spelling(word));
    let target = has_link.then(|| unit(cursor)).flatten().ok_or_else(|| {
        cursor.quote_since(start).refuse("names no target").fix("Write it as `2 kamikaze at cv`.")
    })?;
    Ok(Some(Strike { dice: dice as u16, target, quote: cursor.quote_since(start) }))
}
