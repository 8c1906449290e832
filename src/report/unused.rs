//! What was typed to no effect, and why.

use crate::notation::shorten;

const MOST_REASONS: usize = 10;
const LONGEST_LIST: usize = 160;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unused {
    what: String,
    why: String,
}

impl Unused {
    /// A word or an option, which is shown as it would be typed.
    pub fn word(word: impl ToString, why: impl Into<String>) -> Self {
        Self::described(format!("`{}`", shorten(&word.to_string(), 60)), why)
    }

    /// Something that is put in other words, such as "2 AA guns".
    pub fn described(what: impl Into<String>, why: impl Into<String>) -> Self {
        Self { what: what.into(), why: why.into() }
    }

    /// Words with the same reason share it: "Unused: `C4`, `Will2` (no part in a fight)".
    pub fn line(all: &[Self]) -> Option<String> {
        let mut reasons: Vec<(&str, Vec<&str>)> = Vec::new();
        for Self { what, why } in all {
            match reasons.iter_mut().find(|(known, _)| known == why) {
                Some((_, things)) if things.contains(&what.as_str()) => {}
                Some((_, things)) => things.push(what),
                None => reasons.push((why, vec![what])),
            }
        }
        if reasons.len() > MOST_REASONS {
            let rest =
                reasons.split_off(MOST_REASONS - 1).into_iter().flat_map(|(_, things)| things);
            reasons.push(("they change nothing here", rest.collect()));
        }
        let phrases = reasons
            .iter()
            .map(|(why, things)| format!("{} ({why})", shorten(&things.join(", "), LONGEST_LIST)));
        (!all.is_empty()).then(|| format!("Unused: {}", phrases.collect::<Vec<_>>().join(", ")))
    }
}
