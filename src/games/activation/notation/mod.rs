//! The rolls of a turn, as they are typed.
//!
//! ```text
//! rolls     = group { [separator] group }
//! group     = { number "x" | flag } (target | saved-name) { detail | "(" details ")" }
//! target    = [rating] number [direction]
//! rating    = "SR" | "Ld" | "Cmd" | "Q"
//! direction = "+" | "-" | "or more" | "or less"
//! detail    = "x" number | signed-number | flag | amount number | number amount
//! flag      = "reroll" | "general"
//! amount    = "units" | "orders" | "dice"
//! ```

mod phrases;
mod rolls;
mod words;

pub use rolls::{Setting, read, read_under_any_rules, resolve};
pub use words::{is_notation, keywords};
