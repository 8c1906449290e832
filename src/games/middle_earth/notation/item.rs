//! Reads one thing about a model: a stat, a roll, a modifier or a rule.

use super::fault::fault;
use super::modifier::{self, Subject};
use super::words::{VOCABULARY, Word, word};
use super::{roll, stat};
use crate::data::table;
use crate::games::middle_earth::rules::{Effect, Item, Role, Stat};
use crate::notation::{Cursor, Refusal};

table! {
    /// Profiles print these with a race, a hero or a number after them.
    static QUALIFIED: [&str] = "middle-earth/qualified.jsonl"
}

/// What typing something does to a model.
#[derive(Debug, Clone, Copy)]
pub enum Edit {
    Set(Item),
    /// `+1 Fight`.
    Change(Stat, i8),
    /// `no lance`.
    Remove(Item),
}

/// What comes next. Some forms, such as `3/2/1`, hold several items.
pub fn read(cursor: &mut Cursor, role: Role) -> Result<Vec<Edit>, Refusal> {
    if let Some(edit) = cursor.attempt(turned_off) {
        return Ok(vec![edit]);
    }
    let items = items(cursor, role)?;
    if !items.is_empty() {
        return Ok(items.into_iter().map(Edit::Set).collect());
    }
    if let Some(modifier) = modifier::read(cursor, role) {
        return Ok(vec![match modifier.subject {
            Subject::Roll(roll) => Edit::Set(Item::Modifier(roll, modifier.by()?)),
            Subject::Stat(stat) => Edit::Change(stat, modifier.by()?),
        }]);
    }
    let roll = roll::hits_on(cursor)
        .or_else(|| roll::unnamed(cursor, role))
        .or_else(|| Some(roll::wounds_on(cursor)?.map(Item::WoundsOn)));
    Ok(vec![Edit::Set(roll.ok_or_else(|| fault(*cursor, role))??)])
}

/// It is empty if what comes next is no keyword or stat.
fn items(cursor: &mut Cursor, role: Role) -> Result<Vec<Item>, Refusal> {
    if let Some(numbers) = cursor.attempt(stat::might_will_fate) {
        return stat::as_might_will_fate(&numbers);
    }
    if let Some(item) = cursor.attempt(keyword) {
        return Ok(vec![item]);
    }
    if let Some(rolled) = roll::rolled(cursor) {
        return Ok(vec![rolled?]);
    }
    if cursor.eat_phrase(&VOCABULARY, Word::InTheWay) {
        return Ok(vec![roll::in_the_way(cursor)?]);
    }
    if let Some(inches) = cursor.attempt(stat::movement) {
        return Ok(vec![stat::checked(Stat::Move, &inches)?]);
    }
    // The `s` of `5s to wound` is no Strength.
    let is_a_roll = cursor.is_at_number()
        && (roll::wounds_on(&mut cursor.ahead()).is_some()
            || (role == Role::Shooter && roll::hits_on(&mut cursor.ahead()).is_some()));
    if is_a_roll { Ok(Vec::new()) } else { stat::read(cursor) }
}

fn keyword(cursor: &mut Cursor) -> Option<Item> {
    let item = word(cursor)?.item()?;
    if cursor.is_at('(') && QUALIFIED.contains(&item.to_string().as_str()) {
        cursor.attempt(qualifier);
    }
    Some(item)
}

/// The `(Elf)` of `hatred (Elf)`, which holds no notation.
fn qualifier(cursor: &mut Cursor) -> Option<()> {
    while !cursor.eat(')') {
        cursor.peek().filter(|_| word(&mut cursor.ahead()).is_none())?;
        cursor.advance(1);
    }
    Some(())
}

/// `no lance`, `no might` or `1h`.
fn turned_off(cursor: &mut Cursor) -> Option<Edit> {
    match word(cursor)? {
        Word::OneHanded => Some(Edit::Remove(Item::of(Effect::TwoHanded))),
        Word::No => match cursor.phrase_despite_names(&VOCABULARY).or_else(|| word(cursor))? {
            Word::Stat(stat @ (Stat::Might | Stat::Will | Stat::Fate)) => {
                Some(Edit::Set(Item::Stat(stat, 0)))
            }
            word => word.item().map(Edit::Remove),
        },
        _ => None,
    }
}
