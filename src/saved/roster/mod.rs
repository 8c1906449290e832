//! Reads a CSV file, as people really save one, into lines to check.

mod card;
mod cells;
mod column;
mod decode;
mod draft;
pub(super) mod formula;
mod layout;
mod profile;
mod records;

use self::cells::Cells;
use self::column::Field;
use self::draft::Draft;
use self::layout::{Layout, Sheet};
use self::records::Record;
use super::check;
use crate::notation::Refusal;

/// The most bytes in a file. Refuse a larger one before fetching it.
pub(crate) const LARGEST_FILE: usize = 1_000_000;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub(crate) struct Roster {
    /// How the file was read: its kind, and the columns used and left.
    pub(super) reading: Vec<String>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub name: String,
    pub draft: Result<Draft, Refusal>,
}

impl Roster {
    /// Refuses a file that is unclear as a whole. A bad row spoils only itself.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > LARGEST_FILE {
            return Err(Refusal::new("The file is larger than the limit of 1 MB."));
        }
        let decoded = decode::decode(bytes)?;
        let delimiter = delimiter(&decoded.text)?;
        let records = records::split(&decoded.text, delimiter);
        records::check(&records)?;

        let mut roster = Self { reading: Vec::new(), rows: Vec::new() };
        let mut layout: Option<Layout> = None;
        // A further header starts a further table, whose columns may differ.
        for (index, record) in records.iter().enumerate() {
            match (Layout::of(record).transpose()?, &layout) {
                (Some(header), Some(old)) if header.has_columns_of(old) => {}
                (Some(header), _) => {
                    roster.reading.extend(header.describe(&records[index..]));
                    layout = Some(header);
                }
                (None, Some(layout)) => roster.rows.push(Row::new(layout, record)),
                (None, None) => {}
            }
        }
        if roster.rows.is_empty() {
            return Err(Refusal::new("The file has a header, but no rows under it."));
        }
        roster.reading.extend(decoded.note.map(str::to_owned));
        Ok(roster)
    }
}

/// The one under which a header comes soonest.
fn delimiter(text: &str) -> Result<char, Refusal> {
    let splits = DELIMITERS.map(|delimiter| (delimiter, records::split(text, delimiter)));
    let headers = splits.iter().filter_map(|(delimiter, records)| {
        Some((records.iter().find(|record| Layout::of(record).is_some())?.number, *delimiter))
    });
    headers
        .min_by_key(|(number, _)| *number)
        .map(|(_, delimiter)| delimiter)
        .ok_or_else(|| layout::why_no_header(splits.iter().flat_map(|(_, records)| records)))
}

impl Row {
    fn new(layout: &Layout, record: &Record) -> Self {
        let cells = Cells::new(layout, record);
        let draft = cells.check_width().and_then(|()| match layout.sheet {
            Sheet::Lines => typed_line(&cells),
            Sheet::Profiles => cells.check_is_no_total().and_then(|()| profile::draft(&cells)),
            Sheet::Cards => cells.check_is_no_total().and_then(|()| card::draft(&cells)),
        });
        Self { number: record.number, name: cells.text(Field::Name).to_owned(), draft }
    }
}

fn typed_line(cells: &Cells) -> Result<Draft, Refusal> {
    Ok(Draft {
        game: check::game(cells.text(Field::Game))?,
        line: cells.text(Field::Line).to_owned(),
        may_hold_names: true,
        left_out: Vec::new(),
    })
}

#[cfg(test)]
mod tests;
