//! Typed text and lists, as they stand in a sentence.

use super::spelling::tidy;

/// Typed text in a code span, made safe and cut short if it is long.
pub(crate) fn quoted(typed: &str) -> String {
    format!("`{}`", shorten(&tidy(typed), 80))
}

/// "a, b or c".
pub(crate) fn one_of(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    listed(items, " or ")
}

fn listed(items: impl IntoIterator<Item = impl Into<String>>, before_last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(", ") + before_last + &last }
}

/// Cuts `text` to at most `most` characters, and marks the cut.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}
