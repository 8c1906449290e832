//! The rolls of a turn, as they are typed.
//!
//! ```text
//! rolls     = group { [separator] group }
//! group     = { count | flag } (target | saved-name) { "then" target | detail | "(" details ")" }
//! count     = number "x" | number "commanders" | number character
//! target    = [rating] number [direction]
//! rating    = "SR" | "Ld" | "Cmd" | "Q"
//! direction = "+" | "-" | "or more" | "or less"
//! detail    = "x" number | signed-number | flag | amount number | number amount
//! flag      = "reroll" | "army reroll" | "general" | "leader" | "hero" | label
//! amount    = "units" | "brigade" | "orders" | "dice"
//! ```

mod phrases;
mod rolls;
mod words;

pub use rolls::{Setting, implied_rules, read, read_under_any_rules, resolve};
pub use words::{VOCABULARY, keywords};
