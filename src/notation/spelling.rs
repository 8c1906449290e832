//! What makes two spellings the same word, and what makes one a misspelling of another.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower case, with accents and full-width forms taken off.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text.nfkd().filter(|letter| !is_combining_mark(*letter));
    letters.flat_map(char::to_lowercase).collect()
}

/// Characters with no width: soft hyphens, joiners, direction marks and the byte-order mark.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Typed text made safe to show: one line, single spaces, and no backtick, which answers keep
/// for their own code spans.
pub(crate) fn tidy(text: &str) -> String {
    let visible = text.chars().filter(|character| !is_invisible(*character));
    let shown: String = visible
        .map(|character| match character {
            '`' => '\'',
            _ if character.is_control() => ' ',
            _ => character,
        })
        .collect();
    shown.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What a folded word has in common with its plural. It need not be a word itself.
pub(super) fn stem(word: &str) -> String {
    const ENDINGS: [(&str, &str); 9] = [
        ("oe", "o"),
        ("ie", "y"),
        ("lve", "lf"),
        ("live", "life"),
        ("men", "man"),
        ("che", "ch"),
        ("she", "sh"),
        ("xe", "x"),
        ("se", ""),
    ];
    if word.len() < 3 {
        return word.to_owned();
    }
    let word = word.strip_suffix('s').unwrap_or(word);
    let replaced = ENDINGS.iter().find_map(|(ending, instead)| {
        let start = word.strip_suffix(ending).filter(|_| word.len() > 3)?;
        Some(format!("{start}{instead}"))
    });
    replaced.unwrap_or_else(|| word.to_owned())
}

/// The edits that turn one folded text into the other, if they are few enough to suggest it.
pub(super) fn edit_distance(typed: &str, known: &str) -> Option<usize> {
    let allowed = match typed.chars().count() {
        0..=2 => return None,
        3..=4 => 1,
        // `harbour` is two edits from `armour`, but nobody mistypes the start of a word so.
        5..=8 => {
            1 + usize::from(known.len() > 4 && typed.chars().take(2).eq(known.chars().take(2)))
        }
        9..=12 => 2,
        _ => 3,
    };
    if typed.len().abs_diff(known.len()) > allowed + 2 {
        return None;
    }
    let singular = if typed.len() > 4 { stem(typed) } else { typed.to_owned() };
    // Each letter that `known` lacks is an edit, which rules most words out quickly.
    let is_near = |word: &&str| word.chars().filter(|it| !known.contains(*it)).count() <= allowed;
    let near = [typed, &singular].into_iter().filter(is_near);
    let distance = near.map(|word| strsim::osa_distance(word, known)).min()?;
    (distance <= allowed && distance * 2 <= known.len()).then_some(distance)
}

/// The candidate that `typed` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = fold(typed);
    let scored = candidates
        .into_iter()
        .filter_map(|known| Some((edit_distance(&typed, &fold(known))?, known)));
    scored.min_by_key(|(distance, _)| *distance).map(|(_, known)| known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_share_a_stem() {
        for (one, many) in [
            ("tank", "tanks"),
            ("artillery", "artilleries"),
            ("dd", "dds"),
            ("life", "lives"),
            ("wolf", "wolves"),
            ("zombie", "zombies"),
            ("hero", "heroes"),
            ("bonus", "bonuses"),
            ("defense", "defenses"),
            ("spearman", "spearmen"),
        ] {
            assert_eq!(stem(one), stem(many), "{one}");
        }
        assert_ne!(stem("b"), stem("bs"));
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(nearest("tnaks", ["transport", "tank"]), Some("tank"));
        assert_eq!(nearest("harbour", ["armour"]), None);
        assert_eq!(nearest("zebra", ["transport", "tank"]), None);
    }

    #[test]
    fn tidy_text_cannot_break_out_of_a_code_span() {
        assert_eq!(tidy(" a`b\n\u{1b}c\u{202e}d "), "a'b cd");
    }
}
