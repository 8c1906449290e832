//! Items and marks of several words: `2 kamikaze at cv`, `bonus 15%`, `24 ipc` and `(1 damaged)`.

use super::{
    Item, Kind, Kinds, Money, Spelling, Strike, VOCABULARY, Word, damaged, leading_count, unit,
};
use crate::games::axis_and_allies::rules::{Domain, Unit};
use crate::notation::{Cursor, Number, Refusal};

/// Japan has six tokens.
const MOST_DICE: u32 = 6;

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

const HIGHEST_BONUS: u32 = 100;

/// `bonus 15%` or `15% bonus`.
pub fn bonus(cursor: &mut Cursor) -> Result<Option<Number>, Refusal> {
    let start = cursor.mark();
    let before = cursor.attempt(|cursor| {
        cursor.number().filter(|_| cursor.eat('%') && cursor.eat_phrase(&VOCABULARY, Word::Bonus))
    });
    let number = match before {
        Some(number) => number,
        None if cursor.eat_phrase(&VOCABULARY, Word::Bonus) => {
            let _ = (cursor.eat(':'), cursor.eat('+'));
            let number = cursor.number().filter(|_| !cursor.eat('.')).ok_or_else(|| {
                let refusal =
                    cursor.quote_since(start).refuse("needs a whole percentage, from 0 up");
                refusal.fix("Write it as `bonus 15%`.")
            })?;
            cursor.eat('%');
            number
        }
        None => return Ok(None),
    };
    let number = Number { quote: cursor.quote_since(start), ..number };
    number.within(0..=HIGHEST_BONUS, "a bonus")?;
    Ok(Some(number))
}

pub fn money(cursor: &mut Cursor) -> Result<Option<Money>, Refusal> {
    let start = cursor.mark();
    let ipc = cursor.attempt(|cursor| {
        cursor.eat_spelling("buy");
        cursor.number().filter(|_| cursor.eat_phrase(&VOCABULARY, Word::Ipc))
    });
    let Some(ipc) = ipc else { return Ok(None) };
    let mut kinds = Vec::new();
    if cursor.eat_spelling("of") || cursor.eat_spelling("worth of") {
        while let Some(kind) = cursor.attempt(kind) {
            kinds.push(kind);
        }
        if kinds.is_empty() {
            let advice = "Name the kinds to buy, with no counts: `24 ipc of inf art tank`.";
            return Err(match cursor.is_at_word() {
                true => cursor.unknown(&VOCABULARY, "a unit", advice),
                false => cursor.quote_since(start).refuse("has no unit after it").fix(advice),
            });
        }
    }
    Ok(Some(Money { ipc: ipc.value, kinds, quote: cursor.quote_since(start) }))
}

fn kind(cursor: &mut Cursor) -> Option<Kind> {
    while cursor.separator() {}
    let start = cursor.mark();
    // In a list, `tac bmb` is two kinds and not a tactical bomber.
    let listed = cursor.attempt(|cursor| {
        let first = short_name(cursor)?;
        short_name(&mut cursor.ahead()).map(|_| Spelling::Plain(first))
    });
    let spelling = listed.or_else(|| unit(cursor))?;
    Some(Kind { spelling, word: cursor.quote_since(start) })
}

fn short_name(cursor: &mut Cursor) -> Option<Unit> {
    Unit::all().find(|unit| cursor.eat_if(|token| token.is_word(unit.short_name())))
}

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
