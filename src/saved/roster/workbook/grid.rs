//! Gathers a sheet's cells into the rows that its CSV would have.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use calamine::{DataRef, Dimensions, XlsxCellFormulaMetadataRecord};

use super::fault::{damaged, too_big};
use crate::notation::{Refusal, quoted};
use crate::saved::roster::formula;
use crate::saved::roster::record::{self, Flaw, LARGEST_FILE, MOST_RECORDS, Place, Record};

/// Stands for a cell with a [`Flaw`]. An error's own text would not do: `#NAME?` is a heading.
const UNREADABLE: &str = "#";
/// About what a date or an error takes in CSV.
const FLAW_BYTES: usize = 10;
/// Columns A to XFD.
const SHEET_WIDTH: usize = 16_384;

/// The room that is left. All the sheets together have a CSV file's limits.
pub(super) struct Room {
    records: usize,
    bytes: usize,
}

pub(super) struct Grid<'a> {
    tab: Arc<str>,
    awaits_calculation: bool,
    room: &'a mut Room,
    records: BTreeMap<u32, Record>,
    /// Formulas that show a zero or an error, as those filled down past the last unit do. They
    /// count only in a row that holds something else.
    uncalculated: Vec<Uncalculated>,
    /// Some formula has a real result, so the sheet was calculated.
    has_results: bool,
}

struct Uncalculated {
    row: u32,
    column: usize,
    shown: Result<&'static str, Flaw>,
}

impl Room {
    pub const ALL: Self = Self { records: MOST_RECORDS, bytes: LARGEST_FILE };

    fn take_record(&mut self) -> Result<(), Refusal> {
        self.records = self.records.checked_sub(1).ok_or_else(|| {
            record::too_many().fix("Every sheet counts, so hide those that are not needed.")
        })?;
        Ok(())
    }

    fn take_bytes(&mut self, count: usize) -> Result<(), Refusal> {
        let left = self.bytes.checked_sub(count);
        self.bytes = left.ok_or_else(|| too_big("has cells that would be over 1 MB as CSV"))?;
        Ok(())
    }
}

impl<'a> Grid<'a> {
    pub fn new(tab: &str, awaits_calculation: bool, room: &'a mut Room) -> Self {
        let (records, uncalculated, has_results) = Default::default();
        Self { tab: tab.into(), awaits_calculation, room, records, uncalculated, has_results }
    }

    pub fn add(&mut self, cell: &XlsxCellFormulaMetadataRecord) -> Result<(), Refusal> {
        let (row, column) = (cell.pos.0, cell.pos.1 as usize);
        if cell.formula.is_some() {
            let shown = match &cell.value {
                DataRef::Float(0.0) => Some(Ok("0")),
                DataRef::String(text) if text.is_empty() => Some(Ok("")),
                DataRef::Error(error) => Some(Err(Flaw::Error(quoted(&error.to_string())))),
                _ => None,
            };
            if let Some(shown) = shown {
                self.uncalculated.push(Uncalculated { row, column, shown });
                return Ok(());
            }
            self.has_results |= cell.value != DataRef::Empty;
        }
        let flaw = match &cell.value {
            DataRef::Empty if cell.formula.is_some() => Flaw::Uncalculated,
            DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => Flaw::Date,
            DataRef::Error(error) => Flaw::Error(quoted(&error.to_string())),
            DataRef::Empty => return Ok(()),
            DataRef::String(text) => return self.put_typed(row, column, text),
            DataRef::SharedString(text) => return self.put_typed(row, column, text),
            DataRef::Int(number) => return self.put_typed(row, column, &number.to_string()),
            DataRef::Float(number) => return self.put_typed(row, column, &as_shown(*number)),
            DataRef::Bool(truth) => return self.put_typed(row, column, &truth.to_string()),
        };
        self.put_flaw(row, column, flaw)
    }

    /// A program that cannot calculate writes a zero or empty text in place of every result.
    pub fn settle_formulas(&mut self) -> Result<(), Refusal> {
        let is_uncalculated = self.awaits_calculation && !self.has_results;
        for Uncalculated { row, column, shown } in std::mem::take(&mut self.uncalculated) {
            match shown {
                _ if !self.records.contains_key(&row) => {}
                Ok(_) if is_uncalculated => self.put_flaw(row, column, Flaw::Uncalculated)?,
                Ok(text) => self.put_typed(row, column, text)?,
                Err(flaw) => self.put_flaw(row, column, flaw)?,
            }
        }
        Ok(())
    }

    fn put_flaw(&mut self, row: u32, column: usize, flaw: Flaw) -> Result<(), Refusal> {
        self.room.take_bytes(FLAW_BYTES)?;
        self.put(row, column, UNREADABLE.to_owned(), Some(flaw))
    }

    fn put_typed(&mut self, row: u32, column: usize, text: &str) -> Result<(), Refusal> {
        // Before any work on it, since every cell may share one long text.
        self.room.take_bytes(text.len())?;
        match text.trim() {
            "" => Ok(()),
            text => self.put(row, column, formula::restore(text), None),
        }
    }

    fn put(
        &mut self,
        row: u32,
        column: usize,
        text: String,
        flaw: Option<Flaw>,
    ) -> Result<(), Refusal> {
        let record = match self.records.entry(row) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.room.take_record()?;
                let place = Place { tab: Some(self.tab.clone()), number: row as usize + 1 };
                new.insert(Record::new(place, Vec::new()))
            }
        };
        if column >= SHEET_WIDTH {
            return Err(damaged(()));
        }
        if column >= record.cells.len() {
            // An empty cell costs what its comma would.
            self.room.take_bytes(column + 1 - record.cells.len())?;
            record.cells.resize(column + 1, String::new());
        }
        if !record.cells[column].is_empty() {
            return Err(damaged(()));
        }
        record.cells[column] = text;
        record.flaws.extend(flaw.map(|flaw| (column, flaw)));
        Ok(())
    }

    /// A cell that is merged down over several rows is seen in each, but stored only in the first.
    pub fn fill_down(&mut self, merged: Dimensions) -> Result<(), Refusal> {
        let (top, column) = (merged.start.0, merged.start.1 as usize);
        let is_filled = |row: &Record| row.cells.get(column).is_some_and(|cell| !cell.is_empty());
        let Some(first) = self.records.get(&top).filter(|first| is_filled(first)) else {
            return Ok(());
        };
        let (text, flaw) = (first.cells[column].clone(), first.flaws.get(&column).cloned());
        self.room.take_bytes(text.len())?;
        let covered = self.records.range(top..=merged.end.0);
        let empty: Vec<_> = covered.filter(|(_, it)| !is_filled(it)).map(|(row, _)| *row).collect();
        for row in empty {
            self.room.take_bytes(text.len())?;
            self.put(row, column, text.clone(), flaw.clone())?;
        }
        Ok(())
    }

    pub fn into_records(self) -> Vec<Record> {
        self.records.into_values().collect()
    }
}

/// To the 15 digits that a spreadsheet shows, so that a formula's 3.0000000000000004 is 3.
fn as_shown(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}
