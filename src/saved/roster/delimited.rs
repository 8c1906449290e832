//! From text to numbered rows of cells.

use super::formula;
use super::record::{self, MOST_RECORDS, Place, Record};
use crate::notation::Refusal;

pub(super) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The text as it reads with one delimiter.
pub(super) struct Split {
    pub records: Vec<Record>,
    /// The number of the first row that a stray quote made take in those below it.
    run_on: Option<usize>,
}

/// Stops at one more row than a file may have.
pub(super) fn split(text: &str, delimiter: char) -> Split {
    let text = without_space_before_quotes(text, delimiter);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut records, mut cells) = (Vec::new(), csv::StringRecord::new());
    let (mut number, mut start) = (0, 0);
    let mut run_on = None;
    // With sound text in memory and rows of any length, the reader has no way to fail.
    while records.len() <= MOST_RECORDS && reader.read_record(&mut cells).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let raw = text.get(start..end).unwrap_or_default();
        number += 1 + raw.bytes().take_while(|byte| *byte == b'\n').count();
        start = end;
        // The rule under the header of a Markdown table is no row.
        let is_rule =
            delimiter == '|' && raw.contains('-') && raw.chars().all(|it| "|-: \n".contains(it));
        if cells.iter().any(|cell| !cell.trim().is_empty()) && !is_rule {
            let texts = cells.iter().map(|cell| formula::restore(cell.trim())).collect();
            records.push(Record::new(Place { tab: None, number }, texts));
            if cells.iter().any(|cell| is_run_on(cell, raw)) {
                run_on.get_or_insert(number);
            }
        }
    }
    Split { records, run_on }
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

impl Split {
    pub fn check(&self) -> Result<(), Refusal> {
        if let Some(number) = self.run_on {
            let problem = format!("Row {number} opens a quote and does not close it.");
            return Err(
                Refusal::new(problem).fix("Close it or take it out, and import the file again.")
            );
        }
        if self.records.len() > MOST_RECORDS {
            return Err(record::too_many());
        }
        Ok(())
    }
}
