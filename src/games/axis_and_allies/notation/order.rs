//! An order of loss.

use super::words::{Spelling, VOCABULARY, Word, unit};
use crate::games::axis_and_allies::rules::Unit;
use crate::notation::{Line, Quote, Refusal, TokenKind};

/// The units that an order of loss names, with `check` on each as it is read.
pub fn read_order(
    line: &Line,
    check: impl Fn(Spelling, &Quote) -> Result<Unit, Refusal>,
) -> Result<Vec<Unit>, Refusal> {
    const ADVICE: &str = "Name the kinds of unit to lose first, with no counts: `art, inf`.";
    let (mut cursor, mut units) = (line.cursor(), Vec::new());
    loop {
        while cursor.separator() || cursor.eat('>') || cursor.eat_phrase(&VOCABULARY, Word::Then) {}
        if cursor.is_done() && !units.is_empty() {
            return Ok(units);
        } else if cursor.is_done() {
            return Err(Refusal::new("No unit is named.").about(line.parameter()).fix(ADVICE));
        }
        let start = cursor.mark();
        let spelling =
            unit(&mut cursor).ok_or_else(|| match cursor.peek().map(|next| &next.kind) {
                Some(TokenKind::Word(_))
                    if !cursor.ahead().eat_phrase(&VOCABULARY, Word::Damaged) =>
                {
                    cursor.unknown(&VOCABULARY, "a unit", ADVICE)
                }
                _ => cursor.quote_next().refuse("is not a kind of unit").fix(ADVICE),
            })?;
        units.push(check(spelling, &cursor.quote_since(start))?);
    }
}
