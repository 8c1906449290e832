//! Reading what an attack is rolled with, and how many times.

use super::words::{VOCABULARY, Word, d20_roll, is_at_count, next_word};
use crate::games::heroscape::rules::{MOST_DICE, Source, Stat};
use crate::notation::{Cursor, Number, Refusal, Token, TokenKind};

/// `4x`, `4 attacks of` or the 2 of `2 swipes`. In `3 x4` the `x` is the 4's.
pub fn count_before(cursor: &mut Cursor) -> Option<Number> {
    let binds_left = matches!(cursor.rest(), [_, times, count, ..]
        if !times.touches_previous && count.touches_previous && matches!(count.kind, TokenKind::Number(_)));
    let in_words = |cursor: &mut Cursor| {
        let count = cursor.number()?;
        (next_word(*cursor) == Some(Word::Swipe) || cursor.eat_phrase(&VOCABULARY, Word::Attacks))
            .then_some(count)
    };
    cursor.attempt(in_words).or_else(|| (!binds_left).then(|| cursor.count_before())?)
}

/// `2 turns`.
pub fn turns(cursor: &mut Cursor) -> Option<Number> {
    cursor.attempt(|cursor| cursor.number().filter(|_| cursor.eat_phrase(&VOCABULARY, Word::Turns)))
}

/// `swipe`, `3 skulls` or `d20 8+`.
pub fn other_than_dice(cursor: &mut Cursor) -> Result<Option<Source>, Refusal> {
    Ok(if cursor.eat_phrase(&VOCABULARY, Word::Swipe) {
        Some(Source::Swipe)
    } else if let Some(skulls) = cursor.attempt(skulls) {
        Some(Source::Skulls(skulls.within(0..=MOST_DICE, "the skulls")?))
    } else {
        let roll = cursor.attempt(d20_roll).map(|roll| roll.within(1..=20, "a d20 roll"));
        roll.transpose()?.map(Source::D20)
    })
}

/// `3 skull +1` is three dice and a bonus.
pub fn skulls(cursor: &mut Cursor) -> Option<Number> {
    let count =
        cursor.number().filter(|_| cursor.phrase(&VOCABULARY).is_some_and(Word::is_skull))?;
    let mut after = *cursor;
    (after.modifier().is_none() || next_word(after).is_some_and(Word::is_skull)).then_some(count)
}

/// `3`, `3 dice`, `3d`, `3d6` or `attack 3`.
pub fn dice(cursor: &mut Cursor) -> Option<Number> {
    let is_dice = |word| matches!(word, Word::Stat(Stat::Attack) | Word::Dice).then_some(());
    if let Some(stat) = cursor.stat(&VOCABULARY, is_dice) {
        return Some(stat.number);
    }
    let mut after = *cursor;
    let number = after.number().filter(|_| count_before(&mut cursor.ahead()).is_none())?;
    let touching = after.rest().iter().take_while(|token| token.touches_previous);
    let suffix: Vec<_> = touching.map_while(Token::spelling).collect();
    if ["d", "d6"].contains(&&*suffix.concat()) {
        after.advance(suffix.len());
    } else if is_at_count(*cursor) {
        return None;
    }
    *cursor = after;
    Some(number)
}
