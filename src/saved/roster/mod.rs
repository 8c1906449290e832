//! Reads a CSV file or a workbook, as people really save one, into lines to check.

mod card;
mod cells;
mod column;
mod delimited;
pub(super) mod formula;
mod layout;
mod pasted;
mod profile;
mod record;
mod table;
mod workbook;

use self::cells::Cells;
use self::column::{Field, Sheet};
use self::delimited::{DELIMITERS, Split};
use self::layout::Layout;
use self::record::{Draft, Record};
pub(crate) use self::record::{LARGEST_FILE, Roster};
pub(super) use self::record::{Place, Row};
use self::table::Table;
use super::check;
use crate::notation::{Refusal, quoted, shorten};

impl Roster {
    /// Refuses a file that is unclear as a whole. A bad row spoils only itself.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > LARGEST_FILE {
            return Err(Refusal::new("The file is larger than the limit of 1 MB."));
        }
        // Only a file that is no text is tried as a workbook.
        match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) if !text.contains('\0') => Self::from_text(&text),
            _ => Self::from_workbook(bytes),
        }
    }

    fn from_text(text: &str) -> Result<Self, Refusal> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let split = match best_split(&text) {
            Ok(split) => split,
            Err(no_header) => return pasted::read(&text).ok_or(no_header),
        };
        split.check()?;
        Self::new(&table::find(&split.records)?, Vec::new())
    }

    fn from_workbook(bytes: &[u8]) -> Result<Self, Refusal> {
        let book = workbook::read(bytes)?;
        let (mut tables, mut left, mut near_misses) = (Vec::new(), Vec::new(), Vec::new());
        for tab in &book.tabs {
            let records = tab.records.as_deref().unwrap_or_default();
            let found = table::find(records)?;
            if found.is_empty() {
                let why = match tab.records.as_deref() {
                    None => "hidden",
                    Some([]) => "no cells",
                    Some(_) => "no header",
                };
                left.push(format!("{} ({why})", quoted(&tab.name)));
                near_misses.extend(layout::near_miss(records.iter()));
            }
            tables.extend(found);
        }
        let left = (!left.is_empty()).then(|| format!("Sheets left: {}", left.join(", ")));
        if tables.is_empty() {
            let records = book.tabs.iter().flat_map(|tab| tab.records.iter().flatten());
            let why = layout::why_no_header(records);
            let problem = format!("{} {}.", why.problem(), shorten(&left.unwrap_or_default(), 300));
            return Err(Refusal::new(problem).fix(layout::NEEDS));
        }
        let extras = "Comments, pictures, charts and text boxes are not read.";
        let extras = book.has_extras.then(|| extras.to_owned());
        Self::new(&tables, left.into_iter().chain(near_misses).chain(extras).collect())
    }

    fn new(tables: &[Table], notes: Vec<String>) -> Result<Self, Refusal> {
        let mut rows: Vec<_> = tables
            .iter()
            .flat_map(|table| table.rows.iter().map(|record| Row::new(&table.layout, record)))
            .collect();
        profile::mount_riders(&mut rows);
        if rows.is_empty() {
            return Err(Refusal::new("The file has a header, but no rows under it."));
        }
        Ok(Self { reading: table::describe(tables), notes, rows })
    }
}

/// By the delimiter under which a header comes soonest.
fn best_split(text: &str) -> Result<Split, Refusal> {
    let mut splits = Vec::from(DELIMITERS.map(|delimiter| delimited::split(text, delimiter)));
    let headers = splits.iter().enumerate().filter_map(|(index, split)| {
        let header = split.records.iter().find(|record| Layout::of(record).is_some())?;
        Some((header.place.number, index))
    });
    match headers.min() {
        Some((_, best)) => Ok(splits.swap_remove(best)),
        None => Err(layout::why_no_header(splits.iter().flat_map(|split| &split.records))),
    }
}

impl Row {
    fn new(layout: &Layout, record: &Record) -> Self {
        let cells = Cells::new(layout, record);
        let sound = cells.check_width().and_then(|()| cells.check_flaws());
        let draft = sound.and_then(|()| match layout.sheet {
            Sheet::Lines => typed_line(&cells),
            Sheet::Profiles => cells.check_is_no_total().and_then(|()| profile::draft(&cells)),
            Sheet::Cards => cells.check_is_no_total().and_then(|()| card::draft(&cells)),
        });
        Self { place: record.place.clone(), name: cells.text(Field::Name).to_owned(), draft }
    }
}

fn typed_line(cells: &Cells) -> Result<Draft, Refusal> {
    let game = check::game(cells.text(Field::Game))?;
    Ok(Draft { may_hold_names: true, ..Draft::new(game, cells.text(Field::Line).to_owned()) })
}

#[cfg(test)]
mod tests;
