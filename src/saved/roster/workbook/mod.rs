//! From an Excel workbook to numbered rows of cells, a sheet at a time.

mod census;
mod fault;
mod grid;
mod package;

use std::collections::HashSet;
use std::io::{Read, Seek};

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::census::Census;
use self::fault::damaged;
use self::grid::{Grid, Room};
use super::record::Record;
use crate::notation::Refusal;

pub(super) struct Workbook {
    pub tabs: Vec<Tab>,
    /// It has comments, pictures, charts or text boxes.
    pub has_extras: bool,
}

/// One sheet of a workbook.
pub(super) struct Tab {
    pub name: String,
    /// `None` if it is hidden.
    pub records: Option<Vec<Record>>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Workbook, Refusal> {
    let mut census = Census::default();
    let mut book = Xlsx::new(package::unpack(bytes, &mut census)?).map_err(damaged)?;
    let sheets = book.sheets_metadata().to_vec();
    // A sheet is found by its name, so a second of one name could not be read.
    let names: HashSet<_> = sheets.iter().map(|sheet| &sheet.name).collect();
    if sheets.is_empty() || names.len() < sheets.len() {
        return Err(damaged(()));
    }
    let (mut tabs, mut room) = (Vec::new(), Room::ALL);
    for sheet in sheets {
        let records = match (sheet.visible, sheet.typ) {
            (SheetVisible::Visible, SheetType::WorkSheet) => {
                Some(records(&mut book, &sheet.name, &census, &mut room)?)
            }
            (SheetVisible::Visible, _) => Some(Vec::new()),
            _ => None,
        };
        tabs.push(Tab { name: sheet.name, records });
    }
    Ok(Workbook { tabs, has_extras: census.has_extras })
}

/// Cell by cell, since the library's ranges take memory for the empty cells too.
fn records(
    book: &mut Xlsx<impl Read + Seek>,
    name: &str,
    census: &Census,
    room: &mut Room,
) -> Result<Vec<Record>, Refusal> {
    let mut grid = Grid::new(name, census.awaits_calculation, room);
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        grid.add(&cell)?;
    }
    drop(cells);
    grid.settle_formulas()?;
    for merged in book.merge_cells_by_sheet_name(name).map_err(damaged)? {
        grid.fill_down(merged)?;
    }
    Ok(grid.into_records())
}
