//! Typed text and lists, as they stand in a sentence.

use super::characters::NEW_LINE;
use super::spelling::tidy;

/// Typed text in a code span, made safe and cut short if it is long.
pub(crate) fn quoted(typed: &str) -> String {
    format!("`{}`", shorten(&tidy(typed), 80))
}

/// Typed text on one line, which reads as it did on several.
pub(crate) fn on_one_line(typed: &str) -> String {
    let lines =
        typed.split(['\n', '\r', '\u{2028}', '\u{2029}']).map(tidy).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(&format!(" {NEW_LINE} "))
}

/// "a, b or c".
pub(crate) fn one_of(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(", ") + " or " + &last }
}

/// Cuts `text` to at most `most` characters, and marks the cut.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}
