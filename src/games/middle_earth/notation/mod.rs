//! Models, as they are typed.
//!
//! ```text
//! side     = model { ("+" | ";" | "and" | new-line) model }
//! model    = [count] [label [":"]] { saved-name | item | [header] row | "x" number | "," | "with" }
//! row      = [move] fight ["/"] shoot strength defence attacks wounds [courage …]
//! count    = number ["x"]
//! item     = stat | rule | modifier | to-wound | number "/" number "/" number
//! stat     = word [":"] number | number word | "F" number "/" (number ["+"] | "-")
//! modifier = ("duel" | "wound") signed-number | signed-number ("duel" | "to wound")
//! to-wound = ("on" | "needs") roll | roll "to wound" | number "by" number
//! roll     = number ["+" | "s"] [("/" | "by") number ["+" | "s"]]
//! ```
//!
//! A new line starts a new model only if it opens with a label or a count, or gives a second Fight.

mod breaks;
mod draft;
mod item;
mod label;
mod row;
mod side;
mod words;
mod write;

pub use label::rules_in_label;
pub use side::{read_side, resolve};
pub use words::{has_fight_by_letter, is_notation, keywords};
pub use write::{describe, write};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Line;

    #[test]
    fn no_spelling_of_several_words_reads_as_two_rules() {
        let ways = words::VOCABULARY.ways_to_type_phrases();
        assert!(ways.len() > 500);
        for (word, typed) in ways {
            let keyword = match word {
                words::Word::Rule(rule) => rule.keyword(),
                words::Word::Other(other) => other,
                _ => continue,
            };
            assert_eq!(
                resolve(&Line::alone(&format!("F4 {typed}"))),
                Ok(format!("F4 {keyword}")),
                "{typed}"
            );
        }
    }
}
