//! From text to numbered rows of cells.

use super::formula;
use crate::notation::Refusal;
use crate::report::grouped;
use crate::saved::check::MOST_LINES;

/// Room for a full scope, and as many bad rows again.
const MOST_RECORDS: usize = 2 * MOST_LINES;

/// A row that is not empty.
#[derive(Debug)]
pub(super) struct Record {
    /// As a spreadsheet numbers it: empty rows count, and a cell of several lines does not.
    pub number: usize,
    pub cells: Vec<String>,
    /// A stray quote made this row take in those below it.
    swallows_rows: bool,
}

/// Stops at one more than a file may have.
pub(super) fn split(text: &str, delimiter: char) -> Vec<Record> {
    let text = without_space_before_quotes(text, delimiter);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut records, mut cells) = (Vec::new(), csv::StringRecord::new());
    let (mut number, mut start) = (0, 0);
    // With sound text in memory and rows of any length, the reader has no way to fail.
    while records.len() <= MOST_RECORDS && reader.read_record(&mut cells).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let raw = text.get(start..end).unwrap_or_default();
        number += 1 + raw.bytes().take_while(|byte| *byte == b'\n').count();
        start = end;
        if cells.iter().any(|cell| !cell.trim().is_empty()) {
            records.push(Record {
                number,
                cells: cells.iter().map(|cell| formula::restore(cell.trim())).collect(),
                swallows_rows: cells.iter().any(|cell| is_run_on(cell, raw)),
            });
        }
    }
    records
}

/// People write `a, "b, c"`, but to a CSV reader a quote counts only as the first character.
fn without_space_before_quotes(text: &str, delimiter: char) -> String {
    let pieces = text.split('"').enumerate().map(|(index, piece)| {
        let (is_outside, trimmed) = (index % 2 == 0, piece.trim_end_matches(' '));
        if is_outside && trimmed.ends_with([delimiter, '\n']) { trimmed } else { piece }
    });
    pieces.collect::<Vec<_>>().join("\"")
}

/// A cell of several lines that did not stand properly quoted in the file.
fn is_run_on(cell: &str, raw: &str) -> bool {
    cell.trim_end().contains('\n') && !raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
}

pub(super) fn check(records: &[Record]) -> Result<(), Refusal> {
    if let Some(Record { number, .. }) = records.iter().find(|record| record.swallows_rows) {
        let problem = format!("Row {number} opens a quote and does not close it.");
        return Err(
            Refusal::new(problem).fix("Close it or take it out, and import the file again.")
        );
    }
    if records.len() > MOST_RECORDS {
        let (rows, lines) = (grouped(MOST_RECORDS as f64), grouped(MOST_LINES as f64));
        let problem =
            format!("The file has over {rows} rows, and the limit is {lines} saved lines.");
        return Err(Refusal::new(problem));
    }
    Ok(())
}
