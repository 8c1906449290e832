//! Tells the kinds of file apart by what they hold, since their names often lie.

use crate::notation::Refusal;

pub(super) const KINDS_READ: &str =
    "The kinds of file that are read are CSV and Excel workbooks (`.xlsx`).";

const SIGNATURES: [(&[u8], &str); 6] = [
    (b"\xd0\xcf\x11\xe0", "an old Office file, such as `.xls`, or one with a password"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\x1f\x8b", "a gzip archive"),
];

/// In lower case and without spaces. A bracket alone could open a title.
const OPENINGS: [(&[&str], &str); 3] = [
    (&["{\"", "{}", "[{", "[\"", "[[\"", "[]"], "JSON"),
    (&["<!doctypehtml", "<html", "<table"], "a web page"),
    (&["<?xml"], "XML"),
];

/// How the name of some part begins.
const ARCHIVES: [(&str, &str); 4] = [
    ("xl/workbook.bin", "a binary workbook (`.xlsb`)"),
    ("content.xml", "an OpenDocument file, such as `.ods`"),
    ("Index/Document.iwa", "a Numbers or Pages document"),
    ("word/", "a Word document"),
];

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) fn check_bytes(bytes: &[u8]) -> Result<(), Refusal> {
    let other = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start));
    other.map_or(Ok(()), |(_, kind)| Err(not_read(kind)))
}

pub(super) fn check_text(text: &str) -> Result<(), Refusal> {
    let start: String = text.chars().filter(|mark| !mark.is_whitespace()).take(20).collect();
    let start = start.to_lowercase();
    let other = OPENINGS.iter().find(|(all, _)| all.iter().any(|one| start.starts_with(one)));
    other.map_or(Ok(()), |(_, kind)| Err(not_read(kind)))
}

/// Passes a zip archive whose parts are named like a workbook's.
pub(super) fn check_parts(names: &[&[u8]]) -> Result<(), Refusal> {
    let has = |start: &str| names.iter().any(|name| name.starts_with(start.as_bytes()));
    match ARCHIVES.iter().find(|(start, _)| has(start)) {
        Some((_, kind)) => Err(not_read(kind)),
        None if has("xl/") || has("xl\\") => Ok(()),
        None => Err(not_read("a zip archive")),
    }
}

/// `kind` follows "The file is".
pub(super) fn not_read(kind: &str) -> Refusal {
    Refusal::new(format!("The file is {kind}.")).fix(KINDS_READ)
}
