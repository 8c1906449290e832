//! From bytes in any usual encoding to text with `\n` line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::notation::Refusal;

const ADVICE: &str = "In the spreadsheet, save it as CSV (UTF-8).";

/// The first bytes of files that people take for CSV.
const OTHER_FORMATS: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
];

pub(super) struct Decoded {
    pub text: String,
    /// Set where the encoding had to be assumed.
    pub note: Option<&'static str>,
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Refusal> {
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Refusal::new(format!("The file is {format}, not CSV.")).fix(ADVICE));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let bytes = &bytes[mark..];
    let (text, note) = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => (text.into_owned(), None),
        None if encoding == UTF_8 => {
            let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
            let note = "The file is not UTF-8, so its accents were read as Windows-1252.";
            (lines.map(utf8_or_windows).collect(), Some(note))
        }
        None => return Err(Refusal::new("The file's UTF-16 is broken or cut short.").fix(ADVICE)),
    };
    // Old programs end a file with Ctrl-Z, or pad it.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        let problem = "The file is not text in UTF-8, UTF-16 or Windows-1252.";
        return Err(Refusal::new(problem).fix(ADVICE));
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
fn utf8_or_windows(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from)
}
