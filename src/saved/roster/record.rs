//! A row from any kind of file: as cells, and then as a line for its game to check.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::column::Field;
use crate::games::heroscape::Comparison;
use crate::notation::{Refusal, quoted};
use crate::question::Game;
use crate::report::Figure;
use crate::saved::check::MOST_LINES;

/// The most bytes in a file. Refuse a larger one before fetching it.
pub(crate) const LARGEST_FILE: usize = 1_000_000;

/// Room for a full scope, and as many bad rows again.
pub(super) const MOST_RECORDS: usize = 2 * MOST_LINES;

/// A row that is not empty.
#[derive(Debug)]
pub(super) struct Record {
    pub place: Place,
    pub cells: Vec<String>,
    /// By column. One spoils the row only if its column is used.
    pub flaws: BTreeMap<usize, Flaw>,
}

/// What a workbook's cell may hold in place of what was typed.
#[derive(Debug, Clone)]
pub(super) enum Flaw {
    /// The order of day and month as typed is not kept, so it cannot be turned back.
    Date,
    /// Such as `#N/A`, already quoted.
    Error(String),
    Uncalculated,
}

/// Where a row is. It is written to follow the word "row": "4", or "4 of `Orcs`".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::saved) struct Place {
    /// The sheet's name, in a workbook.
    pub tab: Option<Arc<str>>,
    /// As a spreadsheet numbers it: empty rows count, and a cell of several lines does not.
    pub number: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.number)?;
        self.tab.as_ref().map_or(Ok(()), |tab| write!(formatter, " of {}", quoted(tab)))
    }
}

impl Record {
    pub fn new(place: Place, cells: Vec<String>) -> Self {
        Self { place, cells, flaws: BTreeMap::new() }
    }
}

impl Flaw {
    pub fn refuse(&self, field: Field) -> Refusal {
        match self {
            Self::Date => Refusal::new(format!(
                "Its {field} is a date or a time, which a spreadsheet makes of text like `3/2/1`."
            ))
            .fix("Format the column as text, and type it again."),
            Self::Error(error) => Refusal::new(format!("Its {field} is the error {error}.")),
            Self::Uncalculated => {
                Refusal::new(format!("Its {field} is a formula that has not been calculated."))
                    .fix("Recalculate the workbook in a spreadsheet, and save it.")
            }
        }
    }
}

pub(super) fn too_many() -> Refusal {
    let (rows, lines) = (Figure::Count(MOST_RECORDS as f64), Figure::Count(MOST_LINES as f64));
    Refusal::new(format!("The file has over {rows} rows, and the limit is {lines} saved lines."))
}

pub(crate) struct Roster {
    /// How the file was read: its kind, and the columns used and left.
    pub(in crate::saved) reading: Vec<String>,
    /// What was assumed or left in the file as a whole, the weightiest first.
    pub(in crate::saved) notes: Vec<String>,
    pub(in crate::saved) rows: Vec<Row>,
}

pub(in crate::saved) struct Row {
    pub place: Place,
    pub name: String,
    pub draft: Result<Draft, Refusal>,
}

/// A row as a line that its game has yet to check.
pub(in crate::saved) struct Draft {
    pub game: &'static Game,
    pub line: String,
    /// It was typed by hand, rather than built from a column for each stat.
    pub may_hold_names: bool,
    pub comparison: Comparison,
    /// Words of the row that no figure will include.
    pub left_out: Vec<String>,
}

impl Draft {
    pub fn new(game: &'static Game, line: String) -> Self {
        let (comparison, left_out) = Default::default();
        Self { game, line, may_hold_names: false, comparison, left_out }
    }
}
