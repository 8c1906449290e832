//! Words that say whose units these are or what they are doing, and that change nothing.

use std::sync::LazyLock;

use crate::games::sides::Side;
use crate::notation::{Cursor, Line, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Remark {
    Nation,
    Activity,
    Scrambled,
    /// TripleA's `attack with` and `defend with`.
    Role(Side),
    OwnedBy,
    /// TripleA's `Battle in Karelia`, which runs to the end of its line.
    Place,
}

#[rustfmt::skip]
const WORDS: &[(Remark, &[&str])] = &[
    (Remark::Nation, &[
        "german", "germany", "ger", "russian", "russia", "rus", "soviet", "soviet union", "ussr",
        "british", "britain", "brit", "uk", "united kingdom", "uk europe", "uk pacific",
        "american", "america", "us", "usa", "united states", "japanese", "japan", "jpn",
        "italian", "italy", "ita", "french", "france", "chinese", "china", "anzac", "australian",
        "canadian", "dutch", "mongolian", "allied", "allies", "axis", "neutral", "neutral true",
        "neutral allies", "neutral axis",
    ]),
    (Remark::Activity, &[
        "bombard", "bombarding", "bombardment",
        "shore bombardment", "offshore", "loiter and taunt", "attacking", "defending",
    ]),
    (Remark::Scrambled, &["scrambled", "scrambling"]),
    (Remark::Role(Side::Attacker), &["attack with", "attacking with"]),
    (Remark::Role(Side::Defender), &["defend with", "defending with"]),
    (Remark::OwnedBy, &["owned by the", "owned by"]),
    (Remark::Place, &["battle in"]),
];

static REMARKS: LazyLock<Vocabulary<Remark>> =
    LazyLock::new(|| Vocabulary::new(WORDS.iter().copied()));

/// `Germans attack with`. The nation is no saved name here, even if one is spelled like it.
pub fn heading(cursor: &mut Cursor) -> Option<Side> {
    cursor.attempt(|cursor| {
        cursor.attempt(nation);
        let Remark::Role(side) = cursor.phrase_despite_names(&REMARKS)? else { return None };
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
            Remark::Role(_) => return None,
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
