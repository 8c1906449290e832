//! Keeps a report's text from being read as Discord's markdown.

use crate::report::BOLD;

/// Escapes all of one line but its code spans and its bold figures.
pub(super) fn escape(line: &str) -> String {
    let escaped = escape_outside_code(line);
    // A line that was cut short may have lost its closing mark.
    let paired = escaped.matches(BOLD).count() / 2 * 2;
    escaped.replacen(BOLD, "**", paired).replace(BOLD, "")
}

fn escape_outside_code(line: &str) -> String {
    let pieces: Vec<&str> = line.split('`').collect();
    let mut escaped = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        match index % 2 {
            0 => escape_text(piece, &mut escaped),
            // A span that was cut short has no closing backtick.
            _ if index + 1 == pieces.len() => escape_text(piece, &mut escaped),
            _ if piece.is_empty() => {}
            _ => escaped.extend(["`", piece, "`"]),
        }
    }
    escaped
}

fn escape_text(text: &str, escaped: &mut String) {
    for (index, character) in text.char_indices() {
        let after = &text[index + character.len_utf8()..];
        let is_special = match character {
            '\\' | '*' | '_' | '~' | '|' | '[' | ']' => true,
            // Mentions, emoji and timestamps open with it; `<0.1%` is left to read as it is.
            '<' => !after.starts_with(|next: char| next.is_ascii_digit()),
            // A bare link.
            ':' => after.starts_with("//"),
            // Quotes, headings and lists.
            '>' | '#' | '-' => {
                escaped.is_empty() && !after.starts_with(|next: char| next.is_ascii_digit())
            }
            '.' => after.starts_with(' ') && escaped.chars().all(|digit| digit.is_ascii_digit()),
            _ => false,
        };
        if is_special {
            escaped.push('\\');
        }
        escaped.push(character);
        if character == '@' {
            escaped.push('\u{200b}');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn typed_text_stays_text() {
        assert_eq!(
            escape("**a** [b](https://c) <@1>"),
            "\\*\\*a\\*\\* \\[b\\](https\\://c) \\<@\u{200b}1>"
        );
        assert_eq!(escape("# @everyone"), "\\# @\u{200b}everyone");
        assert_eq!(escape("1. x"), "1\\. x");
    }

    #[test]
    fn figures_and_code_spans_are_left_alone() {
        for line in [">99.9% or <0.1%", "Try `keep_land:1` or `a*b`.", "4.7 on average"] {
            assert_eq!(escape(line), line);
        }
        assert_eq!(escape(&format!("* {0}>99.9%{0}", crate::report::BOLD)), "\\* **>99.9%**");
        assert_eq!(escape("cut `sho*rt…"), "cut sho\\*rt…");
    }
}
