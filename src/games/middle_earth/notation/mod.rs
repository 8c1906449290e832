//! Models, as they are typed.
//!
//! ```text
//! side     = model { ("+" | ";" | "and" | new-line) model }
//! model    = [count] [label [":"]] { saved-name | item | [header] row | "x" number | "," | "with"
//!          | "on" mount | heading ":" list }
//! mount    = saved-name | [label] { stat | row }
//! row      = [move] fight ["/"] shoot strength defence attacks wounds [courage …]
//! count    = number ["x"]
//! item     = stat | rule | "[" text "]" | "no" rule | modifier | to-wound | to-hit | test
//!          | "rolled" number { number } | number "/" number "/" number | number "+"
//! stat     = word [":"] number ["+"] | number word | "F" number "/" (number ["+"] | "-")
//! modifier = subject signed-number | signed-number subject
//! subject  = "duel" | "wound" | "hit" | word
//! to-wound = ("on" | "needs") roll | roll "to wound" | number "by" number
//! to-hit   = "hits on" roll | roll "to hit"
//! test     = "in the way" [number "+"] ["x" number]
//! roll     = number ["+" | "s"] [("/" | "by") number ["+" | "s"]]
//! ```
//!
//! A line is read for a role, which says what a bare `4+` is, and which stat marks a model: Fight,
//! in a duel. A new line starts a new model only if it opens with a label or a count, or gives that
//! stat a second time.

mod breaks;
mod defence;
mod draft;
mod edits;
mod fault;
mod item;
mod label;
mod listed;
mod marks;
mod modifier;
mod mount;
mod roll;
mod row;
mod side;
mod stat;
pub mod wargear;
mod words;
mod write;

pub use label::rules_in_label;
pub use side::{read, read_fighters, resolve};
#[cfg(feature = "terminal")]
pub use words::is_a_stat;
pub use words::{VOCABULARY, Word, has_stat_by_letter, keywords, words_in};
pub use write::{describe, describe_one, write};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::middle_earth::rules::Rule;
    use crate::notation::Line;

    fn resolved(words: &str) -> Option<String> {
        resolve(&Line::alone(&format!("F4 D4 {words}"))).ok()
    }

    #[test]
    fn no_spelling_of_several_words_reads_as_two_rules() {
        let ways = words::VOCABULARY.ways_to_type_phrases();
        assert!(ways.len() > 500);
        for (word, typed) in ways {
            if let Some(item) = word.item() {
                assert_eq!(resolved(&typed), Some(format!("F4 D4 {item}")), "{typed}");
            }
        }
    }

    #[test]
    fn no_two_keywords_read_back_as_one() {
        for one in Rule::all() {
            for other in
                Rule::all().filter(|other| one <= *other && one.contradicts(*other).is_none())
            {
                let pair = format!("{} {}", one.keyword(), other.keyword());
                assert_eq!(resolved(&pair), Some(format!("F4 D4 {pair}")));
            }
        }
    }
}
