//! Words that say whose units these are or what they are doing, and that change nothing.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Spellings;
use crate::data::table;
use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Remark {
    Nation,
    Activity,
    Scrambled,
    /// TripleA's `attack with` and `defend with`.
    AttackWith,
    DefendWith,
    OwnedBy,
    /// TripleA's `Battle in Karelia`, which runs to the end of its line.
    Place,
}

table!(static WORDS: [Spellings<Remark>] = "axis-and-allies/remarks.jsonl");

static REMARKS: LazyLock<Vocabulary<Remark>> =
    LazyLock::new(|| Vocabulary::new(WORDS.iter().map(|row| (row.means, &row.spellings))));

/// `Germans attack with`. The nation is no saved name here, even if one is spelled like it.
pub fn heading(cursor: &mut Cursor) -> Option<Side> {
    cursor.attempt(|cursor| {
        cursor.attempt(nation);
        let side = match cursor.phrase_despite_names(&REMARKS)? {
            Remark::AttackWith => Side::Attacker,
            Remark::DefendWith => Side::Defender,
            _ => return None,
        };
        cursor.eat(':');
        Some(side)
    })
}

fn nation(cursor: &mut Cursor) -> Option<Remark> {
    cursor.phrase_despite_names(&REMARKS).filter(|remark| *remark == Remark::Nation)
}

/// Steps over one remark, which may be in brackets or end in a colon.
pub fn skip(cursor: &mut Cursor) -> bool {
    let found = cursor.attempt(|cursor| {
        let is_bracketed = cursor.eat('(');
        match cursor.phrase(&REMARKS)? {
            Remark::Nation | Remark::Activity | Remark::Scrambled => _ = cursor.eat(':'),
            Remark::OwnedBy => _ = nation(cursor)?,
            Remark::Place => {
                while !cursor.is_at_new_line() {
                    cursor.peek()?;
                    cursor.advance(1);
                }
            }
            Remark::AttackWith | Remark::DefendWith => return None,
        }
        (!is_bracketed || cursor.eat(')')).then_some(())
    });
    found.is_some()
}

/// Whether one of the remarks that come next says that planes have scrambled.
pub fn says_scrambled(mut cursor: Cursor) -> bool {
    loop {
        let mut ahead = cursor;
        ahead.eat('(');
        if ahead.eat_phrase(&REMARKS, Remark::Scrambled) {
            return true;
        } else if !skip(&mut cursor) {
            return false;
        }
    }
}

pub fn skip_all(cursor: &mut Cursor) {
    while skip(cursor) {}
}

/// Whether a saved name here takes the place of a remark.
pub fn is_hidden(mut cursor: Cursor) -> bool {
    cursor.phrase_despite_names(&REMARKS).is_some()
}

/// Where the defender's units start, in bytes, in a battle pasted from TripleA's history.
pub fn start_of_defender(line: &Line) -> Option<usize> {
    let mut cursor = line.cursor();
    while heading(&mut cursor.ahead()) != Some(Side::Defender) {
        cursor.peek()?;
        cursor.advance(1);
    }
    Some(cursor.offset())
}
