//! A side's MetaPower bonus.

use super::words::{VOCABULARY, Word};
use crate::notation::{Cursor, Number, Refusal};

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
