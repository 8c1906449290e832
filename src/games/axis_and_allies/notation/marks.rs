//! The marks that units may carry: `damaged` and `landed`.

use super::counts::leading_count;
use super::items::{Item, Kinds};
use super::words::{Spelling, damaged, unit};
use crate::games::axis_and_allies::rules::{Domain, Unit};
use crate::notation::{Cursor, Number, Refusal};

/// The `(damaged)` of `1 bb (damaged)`, or with its count, the `(1 damaged)` of `2 bb (1 damaged)`.
pub fn damaged_in_brackets(cursor: &mut Cursor) -> Option<Option<Number>> {
    let count = cursor.eat('(').then(|| leading_count(cursor))?;
    (damaged(cursor) && cursor.eat(')')).then_some(count)
}

/// The `damaged` of `1 bb damaged`, unless it may as well belong to a ship after it.
pub fn damaged_after(cursor: &mut Cursor, spelling: Spelling) -> Result<bool, Refusal> {
    let word = cursor.quote_next();
    if !matches!(spelling, Spelling::Plain(Unit::Battleship | Unit::Carrier)) || !damaged(cursor) {
        return Ok(false);
    }
    let mut ahead = *cursor;
    leading_count(&mut ahead);
    match unit(&mut ahead) {
        Some(Spelling::Plain(Unit::Battleship | Unit::Carrier)) => Err(word
            .refuse("could belong to the ship before it or the one after")
            .fix("Put it after that ship's count, as in `1 damaged bb`.")),
        _ => Ok(true),
    }
}

/// The `dmg` of `4 dmg`, with no ship after it.
pub fn lone_damaged(cursor: &mut Cursor) -> bool {
    let is_lone = |cursor: &mut Cursor| {
        (damaged(cursor) && (cursor.is_done() || cursor.ahead().separator())).then_some(())
    };
    cursor.attempt(is_lone).is_some()
}

/// Of a saved line that has troops, only those are landed. False if there are no units.
pub fn mark_landed(items: &mut [Item]) -> bool {
    let has_troops = Kinds::of(items).has(Domain::Land);
    for item in items.iter_mut() {
        if let Item::Units(units) = item {
            let is_other =
                matches!(units.spelling, Spelling::Plain(unit) if unit.domain() != Domain::Land);
            units.is_landed = !(has_troops && is_other);
        }
    }
    items.iter().any(|item| matches!(item, Item::Units(_)))
}
