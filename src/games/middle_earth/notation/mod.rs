//! Models, as they are typed.
//!
//! ```text
//! side     = model { ("+" | ";" | "and") model }
//! model    = [count] [label ":"] { saved-name | item | "x" number | "," | "/" | "&" }
//! count    = number ["x"]
//! item     = stat | rule | modifier | to-wound | number "/" number "/" number
//! stat     = word [":"] number | number word | "F" number "/" (number ["+"] | "-")
//! modifier = ("duel" | "wound") signed-number | signed-number ("duel" | "to wound")
//! to-wound = "on" roll | roll "to wound"
//! roll     = number ["+"] ["/" number ["+"]]
//! ```

mod draft;
mod item;
mod label;
mod side;
mod words;
mod write;

pub use label::rules_in_label;
pub use side::{read_side, resolve};
pub use words::{is_notation, keywords};
pub use write::{describe, write};
