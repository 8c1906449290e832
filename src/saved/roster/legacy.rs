//! Which older encoding some text that is not UTF-8 is in.
//!
//! A roster has few accents to go by. On those alone the detector takes `Nazgûl` for Hungarian,
//! and it never guesses Mac Roman. So Windows-1252 stands unless it gives garbled words.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};

/// A character that is not ASCII, and those beside it.
struct Sighting {
    before: char,
    mark: char,
    after: char,
}

pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    let read = |encoding: &'static Encoding| encoding.decode_without_bom_handling(bytes).0;
    let garbled = |encoding| count(&read(encoding), Sighting::is_garbled);
    let as_windows = garbled(WINDOWS_1252);
    if as_windows == 0 {
        let is_mac = hints_at_mac(bytes) && garbled(MACINTOSH) == 0;
        return if is_mac { MACINTOSH } else { WINDOWS_1252 };
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    if is_in_another_script(&read(detected)) {
        return detected;
    }
    let is_far_better = |encoding: &&'static Encoding| 2 * garbled(encoding) < as_windows;
    [MACINTOSH, detected].into_iter().find(is_far_better).unwrap_or(WINDOWS_1252)
}

pub(super) fn name(encoding: &'static Encoding) -> String {
    if encoding == MACINTOSH {
        return "Mac Roman".to_owned();
    }
    encoding.name().replace("windows", "Windows").replace('_', "-")
}

/// Lines end as on an old Mac, and a word has one of its letters inside it. The byte of its `í`
/// says nothing, because that is the apostrophe of Windows-1252.
fn hints_at_mac(bytes: &[u8]) -> bool {
    let is_inside = |three: &[u8]| {
        matches!(three, [b'A'..=b'Z' | b'a'..=b'z', 0x80..=0x91 | 0x93..=0x9f, b'a'..=b'z'])
    };
    bytes.contains(&b'\r') && !bytes.contains(&b'\n') && bytes.windows(3).any(is_inside)
}

/// In whole words, which a wrong guess at accents in Latin words does not give.
fn is_in_another_script(text: &str) -> bool {
    let is_foreign = |seen: &Sighting| seen.mark.is_alphabetic() && seen.mark >= 'Ͱ';
    let is_alone =
        |seen: &Sighting| !seen.before.is_ascii_alphabetic() && !seen.after.is_ascii_alphabetic();
    2 * count(text, |seen| is_foreign(seen) && is_alone(seen)) > count(text, is_foreign)
}

fn count(text: &str, test: impl Fn(&Sighting) -> bool) -> usize {
    let befores = [' '].into_iter().chain(text.chars());
    let afters = text.chars().skip(1).chain([' ']);
    let all = befores.zip(text.chars()).zip(afters);
    all.map(|((before, mark), after)| Sighting { before, mark, after })
        .filter(|seen| !seen.mark.is_ascii() && test(seen))
        .count()
}

impl Sighting {
    /// Whether no word in the Latin alphabet would have it there.
    fn is_garbled(&self) -> bool {
        let Self { before, mark, after } = *self;
        let (follows, leads) = (before.is_alphabetic(), after.is_alphabetic());
        match mark {
            _ if mark.is_control() => true,
            '’' | '´' | '–' | '—' | '…' | '·' | '×' | 'ª' | 'º' | '\u{a0}' | '\u{ad}' => {
                false
            }
            // Three in a row, unless they draw a line.
            _ if !before.is_ascii() && !after.is_ascii() && before != mark => true,
            '‘' => follows && after != 's',
            'À'..='ſ' if mark.is_uppercase() => {
                before.is_lowercase() || (follows && after.is_lowercase())
            }
            'À'..='ſ' if mark.is_lowercase() => false,
            _ if mark.is_alphabetic() => follows || leads,
            _ => follows && after.is_lowercase(),
        }
    }
}
