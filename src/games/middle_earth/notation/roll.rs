//! The number that a die must show, and the faces that the duel dice do show.

use super::rules::{Faces, Item, MOST_DICE, Need, Role, Stat};
use super::stat::{after_slash, checked, modifies_a_roll, owns_number};
use super::words::{VOCABULARY, Word, eat_plus, word};
use crate::notation::{Cursor, Number, Refusal};

/// Tests at one value. A shot may have them at several.
pub const MOST_TESTS: u8 = 9;

/// `on 5+`, `needs 5s`, `wounds on 6/4+`, `6 by 4` or `4+ to wound`.
pub fn wounds_on(cursor: &mut Cursor) -> Option<Result<Item, Refusal>> {
    let start = cursor.mark();
    let words_first = |cursor: &mut Cursor| {
        match word(cursor)? {
            Word::On => {}
            Word::ToWound => _ = cursor.eat_if(|token| token.is_word("on")),
            Word::Stat(Stat::Wounds) if word(cursor)? == Word::On => {}
            _ => return None,
        }
        cursor.eat(':');
        dice_needed(cursor).inspect(|_| _ = closing_words(cursor, Word::ToWound))
    };
    let words_last = |cursor: &mut Cursor| {
        let has_by = cursor.rest().iter().take(3).any(|token| token.is_word("by"));
        dice_needed(cursor).filter(|(_, second)| {
            cursor.eat_phrase(&VOCABULARY, Word::ToWound) || (has_by && second.is_some())
        })
    };
    let fix = "It can be `on 2+` to `on 6`, or a 6 and then a second die, as in `on 6/4+`.";
    Some(match cursor.attempt(words_first).or_else(|| cursor.attempt(words_last))? {
        (least @ 2..=6, None) => Ok(Item::WoundsOn(Need::Single(least as u8))),
        (6, Some(second @ 2..=6)) => Ok(Item::WoundsOn(Need::TwoStep(6, second as u8))),
        _ => Err(cursor.quote_since(start).refuse("is not a roll to wound").fix(fix)),
    })
}

/// Steps over the `to wound` of `needs 5s to wound`, but not that of `on 5+ to wound +1`.
fn closing_words(cursor: &mut Cursor, roll: Word) -> bool {
    !modifies_a_roll(*cursor) && cursor.eat_phrase(&VOCABULARY, roll)
}

/// The numbers of `5+`, `5s`, `6/4+` or `6 by 4`.
fn dice_needed(cursor: &mut Cursor) -> Option<(u32, Option<u32>)> {
    let first = cursor.number()?;
    eat_ending(cursor);
    let after_by =
        cursor.attempt(|it| it.eat_phrase(&VOCABULARY, Word::By).then(|| it.number())?);
    let second = after_by.or_else(|| after_slash(cursor)).inspect(|_| _ = eat_ending(cursor));
    Some((first.value, second.map(|second| second.value)))
}

/// The `+` of `5+` or the `s` of `5s`, but not the Strength of `5S3`.
fn eat_ending(cursor: &mut Cursor) -> bool {
    let plural = |it: &mut Cursor| it.touches() && it.eat_if(|token| token.is_word("s"));
    cursor.passes(|it| plural(it) && !(it.touches() && it.is_at_number())) || eat_plus(cursor)
}

/// `4+`, but not the `2` and the plus of `2+ to wound`.
fn with_plus(cursor: &mut Cursor) -> Option<Number> {
    cursor.attempt(|cursor| {
        wounds_on(&mut cursor.ahead()).is_none().then_some(())?;
        cursor.number().filter(|_| cursor.touches() && eat_plus(cursor))
    })
}

/// `hits on 4+` or `4s to hit`.
pub fn hits_on(cursor: &mut Cursor) -> Option<Result<Item, Refusal>> {
    let least = |cursor: &mut Cursor| cursor.number().inspect(|_| _ = eat_ending(cursor));
    let words_first = |cursor: &mut Cursor| {
        cursor.eat_phrase(&VOCABULARY, Word::ToHit).then_some(())?;
        let _ = cursor.eat_phrase(&VOCABULARY, Word::On) || cursor.eat(':');
        least(cursor)
    };
    let words_last = |cursor: &mut Cursor| {
        cursor.eat_phrase(&VOCABULARY, Word::On);
        least(cursor).filter(|_| closing_words(cursor, Word::ToHit))
    };
    let least = cursor.attempt(words_first).or_else(|| cursor.attempt(words_last))?;
    Some(checked(Stat::Shoot, &least))
}

/// A roll with no stat named, where the role leaves only one that it can be.
pub fn unnamed(cursor: &mut Cursor, role: Role) -> Option<Result<Item, Refusal>> {
    let (stat, least) = cursor.attempt(|cursor| match role {
        Role::Shooter => Some((Stat::Shoot, with_plus(cursor)?)),
        Role::Caster => {
            cursor.eat_phrase(&VOCABULARY, Word::On);
            Some((Stat::Casting, with_plus(cursor)?))
        }
        Role::Tested => with_plus(cursor).map(|least| (Stat::CourageRoll, least)).or_else(|| {
            let is_first = cursor.is_at_start() && !owns_number(*cursor);
            Some((Stat::Courage, cursor.number().filter(|_| is_first && !cursor.is_at_times())?))
        }),
        _ => None,
    })?;
    Some(checked(stat, &least))
}

/// `in the way`, with its roll and a count in either order, or neither.
pub fn in_the_way(cursor: &mut Cursor) -> Option<Result<Item, Refusal>> {
    cursor.eat_phrase(&VOCABULARY, Word::InTheWay).then(|| tests(cursor))
}

fn tests(cursor: &mut Cursor) -> Result<Item, Refusal> {
    let count = cursor.count_after();
    let least = cursor.attempt(|cursor| {
        cursor.eat_if(|token| token.is_word("on"));
        with_plus(cursor).filter(|_| !cursor.eat_phrase(&VOCABULARY, Word::ToHit))
    });
    let count = count.or_else(|| cursor.count_after());
    let least = least.map_or(Ok(4), |least| least.within(2..=6, "an in-the-way test"))?;
    let most = MOST_TESTS.into();
    let tests = count.map_or(Ok(1), |count| count.within(0..=most, "the number of tests"))?;
    Ok(Item::InTheWay { least: least as u8, tests: tests as u8 })
}

/// `rolled 4 2 1`, `rolled a 4` or `rolled 4, 2 and 1`.
pub fn rolled(cursor: &mut Cursor) -> Option<Result<Item, Refusal>> {
    let start = cursor.mark();
    let article = |cursor: &mut Cursor| cursor.eat_if(|token| token.is_word("a"));
    let first = cursor.attempt(|cursor| {
        cursor.eat_phrase(&VOCABULARY, Word::Rolled).then_some(())?;
        let _ = cursor.eat(':') || article(cursor);
        cursor.number()
    })?;
    let next = |cursor: &mut Cursor| {
        let is_and = cursor.eat_if(|token| token.is_word("and") || token.is_symbol('&'));
        if is_and && cursor.rest().get(1).is_some_and(|number| !number.touches_previous) {
            article(cursor);
        } else if !cursor.is_at_new_line() {
            let _ = cursor.eat(',') || cursor.eat('/');
        }
        let is_owned = owns_number(*cursor) || wounds_on(&mut cursor.ahead()).is_some();
        let face = cursor.number().filter(|_| !is_owned)?;
        // `and 2 orcs` and `, 2x F3` are more models.
        let is_a_count =
            (cursor.is_at_times() && cursor.touches()) || (is_and && cursor.is_at_word());
        (!is_a_count).then_some(face)
    };
    let numbers = std::iter::once(first).chain(std::iter::from_fn(|| cursor.attempt(next)));
    let faces: Result<Vec<_>, _> = numbers.map(|it| Ok(it.within(1..=6, "a die")? as u8)).collect();
    Some(faces.and_then(|faces| {
        let too_many = format!("is too many dice: a side can roll {MOST_DICE}");
        Faces::new(&faces).map(Item::Rolled).ok_or(cursor.quote_since(start).refuse(too_many))
    }))
}
