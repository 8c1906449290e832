//! A signed number, and the roll or the stat that it changes.

use super::words::{VOCABULARY, Word, word};
use crate::games::middle_earth::rules::{Role, Roll, Stat};
use crate::notation;
use crate::notation::{Cursor, Refusal};

const LARGEST: u32 = 10;

/// What is changed.
#[derive(Debug, Clone, Copy)]
pub enum Subject {
    Roll(Roll),
    Stat(Stat),
}

pub struct Modifier {
    pub subject: Subject,
    signed: notation::Stat<i32>,
}

impl Modifier {
    pub fn by(&self) -> Result<i8, Refusal> {
        let size = self.signed.number.within(0..=LARGEST, "a modifier")?;
        Ok((self.signed.meaning * size as i32) as i8)
    }
}

/// `duel -1`, `+1 to wound`, `S+1` or `+1 fight`. In a Courage test, `+1` is enough.
pub fn read(cursor: &mut Cursor, role: Role) -> Option<Modifier> {
    cursor.attempt(named).or_else(|| {
        let signed = (role == Role::Tested).then(|| cursor.modifier())??;
        Some(Modifier { subject: Subject::Roll(Roll::Courage), signed })
    })
}

pub fn is_for_a_roll(mut cursor: Cursor) -> bool {
    matches!(named(&mut cursor), Some(Modifier { subject: Subject::Roll(_), .. }))
}

fn named(cursor: &mut Cursor) -> Option<Modifier> {
    let Some(signed) = cursor.modifier() else {
        let subject = subject(cursor)?;
        cursor.eat(':');
        return Some(Modifier { subject, signed: cursor.modifier().or_else(|| spaced(cursor))? });
    };
    let is_a_stat = cursor.ahead().stat(&VOCABULARY, Word::stat).is_some();
    let subject = subject(cursor)?;
    // In `+1 W2` the word has a number of its own, but not in `+1A 2h`.
    let is_taken = match subject {
        Subject::Roll(_) => cursor.touches(),
        Subject::Stat(_) => word(&mut cursor.ahead()).is_none(),
    };
    (!(is_a_stat && is_taken)).then_some(Modifier { subject, signed })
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
