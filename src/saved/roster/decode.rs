//! From bytes in any usual encoding to text with `\n` line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{kind, legacy};
use crate::notation::Refusal;

pub(super) struct Decoded {
    pub text: String,
    /// Set where the encoding had to be assumed.
    pub note: Option<String>,
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Refusal> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let bytes = &bytes[mark..];
    let (text, note) = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => (text.into_owned(), None),
        None if encoding == UTF_8 => {
            let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
            let is_evidence = |line: &&[u8]| line.is_ascii() || str::from_utf8(line).is_err();
            let assumed = legacy::guess(&lines().filter(is_evidence).collect::<Vec<_>>().concat());
            let note = format!(
                "The file is not UTF-8, so it was read as {}. If a name looks wrong, save the file as CSV (UTF-8).",
                legacy::name(assumed)
            );
            (lines().map(|line| utf8_or(assumed, line)).collect(), Some(note))
        }
        None => return Err(kind::not_read("not text, or is UTF-16 that is broken or cut short")),
    };
    // Old programs end a file with Ctrl-Z, or pad it.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        return Err(kind::not_read("not text, since it holds a NUL byte"));
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let text = text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n").replace('\u{feff}', "");
    Ok(Decoded { text, note })
}

/// In UTF-16, every other byte of a header is zero.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 2 * even + bytes.len() / 8 => UTF_16LE,
        (even, odd) if even > 2 * odd + bytes.len() / 8 => UTF_16BE,
        _ => UTF_8,
    }
}

/// A line at a time, since a file that was added to may be part one and part the other.
fn utf8_or<'a>(assumed: &'static Encoding, line: &'a [u8]) -> Cow<'a, str> {
    // Two bytes of Chinese or Korean often pass for UTF-8 by chance, and three hardly ever do.
    let is_sure =
        |text: &&str| assumed.is_single_byte() || text.chars().any(|it| it.len_utf8() > 2);
    let utf8 = str::from_utf8(line).ok().filter(is_sure);
    utf8.map_or_else(|| assumed.decode_without_bom_handling(line).0, Cow::from)
}
