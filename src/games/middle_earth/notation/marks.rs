//! A plus can end a roll, sign a modifier or join two models.

use super::words::{Word, word};
use crate::notation::{Cursor, TokenKind};

/// Steps over a mark or word that joins two models.
pub fn joiner(cursor: &mut Cursor) -> bool {
    !starts_with_sign(*cursor)
        && cursor
            .eat_if(|token| token.is_symbol('+') || token.is_symbol(';') || token.is_word("and"))
}

/// Whether the sign here is a modifier's. Those of `+2h` and `+2 pikes` are not.
pub fn starts_with_sign(mut cursor: Cursor) -> bool {
    let mut after = cursor;
    let sign = after.modifier().map(|signed| signed.meaning);
    let is_signed = sign.is_some_and(|sign| sign < 0 || !is_at_support(after));
    cursor.advance(1);
    is_signed && word(&mut cursor).is_none()
}

pub fn is_at_support(mut cursor: Cursor) -> bool {
    matches!(word(&mut cursor), Some(Word::Rule(rule)) if rule.supports())
}

/// Steps over the plus of `5+`, but not over one that joins two models.
pub fn eat_plus(cursor: &mut Cursor) -> bool {
    let Some(plus) = cursor.peek().filter(|token| token.is_symbol('+')) else { return false };
    let mut after = *cursor;
    after.advance(1);
    let ends_the_model = after.is_done() || after.ahead().separator();
    let is_eaten =
        ends_the_model || (plus.touches_previous && after.ahead().count_before().is_none());
    cursor.advance(usize::from(is_eaten));
    is_eaten
}

/// The plus of `C3+F4`.
pub fn is_tight_join(mut cursor: Cursor) -> bool {
    cursor.eat('+')
        && cursor
            .peek()
            .is_some_and(|next| next.touches_previous && !matches!(next.kind, TokenKind::Symbol(_)))
}
