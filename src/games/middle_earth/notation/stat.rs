//! A stat and its number, in any of the ways that profiles print them.

use super::marks::{eat_plus, is_tight_join, starts_with_sign};
use super::modifier;
use super::words::{VOCABULARY, Word, word};
use crate::games::middle_earth::rules::{Item, Stat};
use crate::notation::{Cursor, Number, Refusal};

/// `D7`, `C7+` or `F6/3+`. It is empty if no stat comes next.
pub fn read(cursor: &mut Cursor) -> Result<Vec<Item>, Refusal> {
    let Some(typed) = cursor.stat(&VOCABULARY, Word::stat) else { return Ok(Vec::new()) };
    let has_plus = match typed.meaning {
        Stat::Shoot | Stat::Casting => eat_plus(cursor),
        // These had no plus before 2024, so one that touches the next word joins models.
        Stat::Courage | Stat::Intelligence => !is_tight_join(*cursor) && eat_plus(cursor),
        _ => false,
    };
    let mut items = vec![checked(marked(typed.meaning, has_plus), &typed.number)?];
    if typed.meaning == Stat::Fight {
        items.extend(shoot(cursor)?);
    }
    Ok(items)
}

/// A plus tells the two forms of Courage apart.
pub fn marked(stat: Stat, has_plus: bool) -> Stat {
    if has_plus && stat == Stat::Courage { Stat::CourageRoll } else { stat }
}

/// Whether a number here belongs to an item, as in `2h` and `3 Attacks`.
pub fn owns_number(cursor: Cursor) -> bool {
    might_will_fate(&mut cursor.ahead()).is_some()
        || movement(&mut cursor.ahead()).is_some()
        || word(&mut cursor.ahead()).is_some()
        || cursor.ahead().stat(&VOCABULARY, Word::stat).is_some()
}

pub fn checked(stat: Stat, number: &Number) -> Result<Item, Refusal> {
    let row = stat.row();
    Ok(Item::Stat(stat, number.within(row.least..=row.most, row.name)? as u8))
}

/// `6"`, `M6"` or `6" move`. With the inch mark, `M` is not Might.
pub fn movement(cursor: &mut Cursor) -> Option<Number> {
    let move_word = |cursor: &mut Cursor| {
        word(cursor).filter(|word| matches!(word, Word::Stat(Stat::Move | Stat::Might)))
    };
    let is_named = cursor.attempt(move_word).is_some();
    cursor.eat(':');
    let inches = cursor.peek()?.is_inches.then(|| cursor.number())??;
    if !is_named {
        cursor.attempt(|cursor| {
            move_word(cursor).filter(|_| !cursor.is_at_number() && !cursor.is_at(':'))
        });
    }
    Some(inches)
}

pub fn as_might_will_fate(numbers: &[Number; 3]) -> Result<Vec<Item>, Refusal> {
    let stats = [Stat::Might, Stat::Will, Stat::Fate].into_iter().zip(numbers);
    stats.map(|(stat, number)| checked(stat, number)).collect()
}

/// `M2 W1 F1`, which is Might, Will and Fate for a model that has its Wounds and Fight already.
pub fn might_will_fate_by_letter(cursor: &mut Cursor) -> Option<[Number; 3]> {
    let mut next = |wanted: &[Stat]| {
        let _ = cursor.eat(',') || cursor.eat('/');
        cursor
            .stat(&VOCABULARY, |word| word.stat().filter(|stat| wanted.contains(stat)))
            .map(|stat| stat.number)
    };
    Some([
        next(&[Stat::Might])?,
        next(&[Stat::Wounds, Stat::Will])?,
        next(&[Stat::Fight, Stat::Fate])?,
    ])
}

pub fn might_will_fate(cursor: &mut Cursor) -> Option<[Number; 3]> {
    if cursor.eat_phrase(&VOCABULARY, Word::MightWillFate) {
        cursor.eat(':');
    }
    let might = cursor.number()?;
    let mut next = || cursor.eat('/').then(|| cursor.number())?;
    Some([might, next()?, next()?])
}

/// The `/3+` of `F6/3+`, or the `/-` of a model that cannot shoot.
fn shoot(cursor: &mut Cursor) -> Result<Option<Item>, Refusal> {
    cursor.attempt(|cursor| {
        (cursor.eat('/') && !starts_with_sign(*cursor) && cursor.eat('-')).then_some(())
    });
    let Some(number) = after_slash(cursor) else { return Ok(None) };
    eat_plus(cursor);
    checked(Stat::Shoot, &number).map(Some)
}

/// The `4` of `6/4`, unless it is the next item's, as in `F5/4 Strength`.
pub fn after_slash(cursor: &mut Cursor) -> Option<Number> {
    cursor.attempt(|cursor| {
        let is_claimed = cursor.eat('/').then(|| owns_number(*cursor))?;
        let number = cursor.number()?;
        (!is_claimed || is_complete_without_it(*cursor)).then_some(number)
    })
}

/// Whether every stat word in the run here has a number or a modifier after it.
fn is_complete_without_it(mut cursor: Cursor) -> bool {
    while !modifier::is_for_a_roll(cursor) {
        if cursor.stat(&VOCABULARY, Word::stat).is_none() {
            return false;
        }
        if word(&mut cursor.ahead()).and_then(Word::stat).is_none() {
            break;
        }
    }
    true
}
