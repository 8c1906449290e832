//! A stack of units, as it is typed.
//!
//! ```text
//! line    = { item | separator | remark }
//! item    = units | name | "then" | bonus | money
//! units   = ["damaged"] [count] { remark } ["damaged"] (unit | building) [after]
//! after   = ("x" | ":" | "") number | "damaged" | "(" [count] "damaged" ")" | "(" line ")"
//! remark  = nation [":"] | [nation] "attack with" | "owned by the" nation | "scrambled" | "with"
//! name    = [count] saved-name | saved-name "x" number
//! count   = number ["x"] | "a" | "one" … "six"
//! bonus   = "bonus" number ["%"] | number "%" "bonus"
//! money   = number "ipc" ["of" unit { unit }]
//! order   = "best" | "weakest" | entry { (separator | ">" | "-" | "then") entry }
//! entry   = [number | "*"] ["^"] unit ["last"]
//! ```
//!
//! A line is read in two steps. `items` needs only the line. `army` then checks the items against
//! the edition and the other side, since `t` is a tank on land and a transport at sea.

mod army;
mod bonus;
mod counts;
mod items;
mod order;
mod purchase;
mod remarks;
mod words;
mod write;

pub use army::Setting;
pub use items::{Items, theatre};
pub use order::{KEYWORDS as ORDER_KEYWORDS, read_order, write_entry, write_order};
pub use remarks::start_of_defender;
pub use words::{Word, keywords};
pub use write::write_army;

use crate::games::axis_and_allies::rules::{Domain, Edition, Theatre};
use crate::games::sides::Side;
use crate::notation::{Line, Refusal, Token, TokenKind};

pub fn resolve(line: &Line) -> Result<String, Refusal> {
    let items = Items::read(Ok(line));
    let written = |theatre| {
        let army = |side| {
            Setting { edition: Edition::Global, theatre, side }.army(&items, line.parameter())
        };
        let army = army(Side::Attacker).or_else(|fault| army(Side::Defender).map_err(|_| fault));
        army.map(|army| write_army(&army))
    };
    let alone = if items.has_ships_and_no_troops() { Theatre::Sea } else { Theatre::Land };
    let other = if alone == Theatre::Land { Theatre::Sea } else { Theatre::Land };
    match (written(alone), written(other)) {
        (Ok(one), Ok(other)) if one != other && !items.has(Domain::Land) => {
            Ok(write::items(&items))
        }
        (Err(_), Ok(other)) if alone == Theatre::Sea || items.has_troops_and_transports() => {
            Ok(other)
        }
        (alone, _) => alone,
    }
}

pub fn is_notation(line: &Line) -> bool {
    // Names such as `A.I.` or `#1` have always been allowed, though they hold no other word.
    let is_plain = |token: &Token| match token.kind {
        TokenKind::Symbol(mark) => ",;/+&".contains(mark),
        _ => true,
    };
    let reads = || {
        !line.tokens().iter().any(|token| token.is_symbol('.'))
            && Items::read(Ok(line)).fault.is_none()
    };
    line.is_all_notation(&words::VOCABULARY) && (line.tokens().iter().all(is_plain) || reads())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_of_several_words_reads_as_two_units() {
        let ways = words::VOCABULARY.ways_to_type_phrases();
        assert!(ways.len() > 1000);
        for (word, typed) in ways {
            let Word::Unit(unit) = word else { continue };
            let read = resolve(&Line::alone(&format!("3 {typed}")));
            assert_eq!(read, Ok(format!("3 {}", unit.short_name())), "{typed}");
        }
    }
}
