//! A stat and its number, in any of the ways that profiles print them, and signed modifiers.

use super::rules::{Item, Role, Roll, Stat};
use super::words::{
    VOCABULARY, Word, eat_plus, is_at_stat, is_tight_join, starts_with_sign, word, word_ahead,
};
use crate::notation::{self, Cursor, Number, Refusal};

/// The effect on a model of typing something.
#[derive(Debug, Clone, Copy)]
pub enum Edit {
    Set(Item),
    /// `+1 Fight`.
    Change(Stat, i8),
    /// `no lance`.
    Remove(Item),
}

/// The thing that a modifier changes.
#[derive(Debug, Clone, Copy)]
enum Subject {
    Roll(Roll),
    Stat(Stat),
}

/// `D7`, `C7+` or `F6/3+`. The list is empty if no stat comes next.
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
        || word_ahead(cursor).is_some()
        || is_at_stat(cursor)
}

pub fn checked(stat: Stat, number: &Number) -> Result<Item, Refusal> {
    let row = stat.row();
    Ok(Item::Stat(stat, number.within(row.least..=row.most, row.name)? as u8))
}

/// `6"`, `M6"` or `6" move`. With the inch mark, `M` is not Might.
pub fn movement(cursor: &mut Cursor) -> Option<Number> {
    let move_word =
        |it: &mut Cursor| matches!(word(it), Some(Word::Stat(Stat::Move | Stat::Might)));
    let is_named = cursor.passes(move_word);
    cursor.eat(':');
    let inches = cursor.peek()?.is_inches.then(|| cursor.number())??;
    cursor.passes(|it| !is_named && move_word(it) && !it.is_at_number() && !it.is_at(':'));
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
        Some(cursor.stat(&VOCABULARY, |word| word.stat().filter(|it| wanted.contains(it)))?.number)
    };
    let (might, will) = (next(&[Stat::Might])?, next(&[Stat::Wounds, Stat::Will])?);
    Some([might, will, next(&[Stat::Fight, Stat::Fate])?])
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
    cursor.passes(|cursor| cursor.eat('/') && !starts_with_sign(*cursor) && cursor.eat('-'));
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
    while !modifies_a_roll(cursor) {
        if cursor.stat(&VOCABULARY, Word::stat).is_none() {
            return false;
        }
        if word_ahead(cursor).and_then(Word::stat).is_none() {
            break;
        }
    }
    true
}

/// `duel -1`, `+1 to wound`, `S+1` or `+1 fight`. In a Courage test, `+1` is enough.
pub fn modifier(cursor: &mut Cursor, role: Role) -> Option<Result<Edit, Refusal>> {
    const LARGEST: u32 = 10;
    let (subject, signed) = cursor.attempt(named_modifier).or_else(|| {
        Some((Subject::Roll(Roll::Courage), (role == Role::Tested).then(|| cursor.modifier())??))
    })?;
    let size = signed.number.within(0..=LARGEST, "a modifier");
    Some(size.map(|size| (signed.meaning * size as i32) as i8).map(|by| match subject {
        Subject::Roll(roll) => Edit::Set(Item::Modifier(roll, by)),
        Subject::Stat(stat) => Edit::Change(stat, by),
    }))
}

pub fn modifies_a_roll(mut cursor: Cursor) -> bool {
    matches!(named_modifier(&mut cursor), Some((Subject::Roll(_), _)))
}

fn named_modifier(cursor: &mut Cursor) -> Option<(Subject, notation::Stat<i32>)> {
    let Some(signed) = cursor.modifier() else {
        let subject = subject(cursor)?;
        cursor.eat(':');
        return Some((subject, cursor.modifier().or_else(|| spaced(cursor))?));
    };
    let is_a_stat = is_at_stat(*cursor);
    let subject = subject(cursor)?;
    // In `+1 W2` the word has a number of its own, but not in `+1A 2h`.
    let is_taken = match subject {
        Subject::Roll(_) => cursor.touches(),
        Subject::Stat(_) => word_ahead(*cursor).is_none(),
    };
    (!(is_a_stat && is_taken)).then_some((subject, signed))
}

fn subject(cursor: &mut Cursor) -> Option<Subject> {
    Some(match word(cursor)? {
        Word::Duel => Subject::Roll(Roll::Duel),
        Word::ToHit | Word::Stat(Stat::Shoot) => Subject::Roll(Roll::Hit),
        Word::ToWound | Word::Stat(Stat::Wounds) => Subject::Roll(Roll::Wound),
        Word::Stat(Stat::Courage) => Subject::Roll(Roll::Courage),
        Word::Stat(Stat::Casting) => return None,
        word => Subject::Stat(word.stat()?),
    })
}

/// The `+ 1` of `wound + 1`, where the word before it leaves no doubt.
fn spaced(cursor: &mut Cursor) -> Option<notation::Stat<i32>> {
    let meaning = if cursor.eat('-') { -1 } else { cursor.eat('+').then_some(1)? };
    let is_count = cursor.ahead().count_before().is_some();
    Some(notation::Stat { meaning, number: cursor.number().filter(|_| !is_count)? })
}
