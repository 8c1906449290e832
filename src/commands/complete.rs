//! Autocomplete: finishes the word being typed, and keeps the rest of the line.

use crate::notation::{Line, Name, NameKey, Names, Parameter, TokenKind};
use crate::question::Game;

/// No keyword or name is worth looking for further back than this many words.
const MOST_WORDS: usize = 6;

/// Whole lines that `typed` could become, the likeliest first, without `typed` itself.
pub(crate) fn completions(
    game: &Game,
    parameter: &'static Parameter,
    typed: &str,
    saved: Vec<Name>,
) -> Vec<String> {
    let names = game.names(saved);
    let keywords: Vec<_> =
        (game.keywords)(parameter).into_iter().map(|word| (word, NameKey::new(word))).collect();
    let mut known: Vec<(&str, &NameKey)> =
        keywords.iter().map(|(word, key)| (*word, key)).collect();
    let named = names.iter().map(|name| (name.name.as_str(), name.key()));
    // A line starts with a name more often than it ends with one.
    let starts = word_starts(parameter, typed);
    let place = if starts.iter().all(|start| *start == 0) { 0 } else { known.len() };
    known.splice(place..place, named);

    let mut lines: Vec<String> = Vec::new();
    for start in starts {
        let (kept, word) = (&typed[..start], NameKey::new(&typed[start..]));
        let is_fresh = word.as_str().is_empty();
        let gap = if is_fresh && kept.ends_with(|last: char| !last.is_whitespace() && last != '(') {
            " "
        } else {
            ""
        };
        let from_start = known.iter().filter(|(_, key)| key.as_str().starts_with(word.as_str()));
        let from_later_word =
            known.iter().filter(|(_, key)| !is_fresh && key.has_later_word_starting(&word));
        lines.extend(
            from_start.chain(from_later_word).map(|(spelling, _)| format!("{kept}{gap}{spelling}")),
        );
        if !lines.is_empty() {
            break;
        }
    }
    lines.retain(|line| line != typed);
    lines
}

/// Where the thing being typed may start, the furthest back first. The end of the line counts
/// unless it is in the middle of a word.
fn word_starts(parameter: &'static Parameter, typed: &str) -> Vec<usize> {
    let line = Line::new(parameter, typed, Names::none());
    let tail = line
        .tokens()
        .iter()
        .rev()
        .take_while(|token| !token.is_symbol(',') && !token.is_symbol('+'));
    let words = tail.filter(|token| matches!(token.kind, TokenKind::Word(_))).take(MOST_WORDS);
    let mut starts: Vec<usize> = words.map(|token| token.span.start).collect();
    starts.reverse();
    if !typed.ends_with(char::is_alphanumeric) && !typed.ends_with('-') {
        starts.clear();
    }
    if !typed.ends_with(char::is_alphabetic) {
        starts.push(typed.len());
    }
    starts
}
