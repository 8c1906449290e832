//! One row, read by field. A stat leaves here as a number, so no cell can carry in another.

use super::column::{self, Field};
use super::layout::Layout;
use super::record::Record;
use crate::notation::{Refusal, fold, quoted, tidy};

pub(super) struct Cells<'a> {
    layout: &'a Layout<'a>,
    record: &'a Record,
}

impl<'a> Cells<'a> {
    pub fn new(layout: &'a Layout<'a>, record: &'a Record) -> Self {
        Self { layout, record }
    }

    /// Cells beyond the header mean that a delimiter in some text has moved the rest along.
    pub fn check_width(&self) -> Result<(), Refusal> {
        let (cells, columns) = (&self.record.cells, self.layout.header.cells.len());
        let is_in_workbook = self.record.place.tab.is_some();
        if is_in_workbook || cells.iter().skip(columns).all(String::is_empty) {
            return Ok(());
        }
        Err(Refusal::new(format!("It has {} cells, and the header has {columns}.", cells.len()))
            .fix("Put double quotes round text that holds a comma or a semicolon."))
    }

    pub fn check_flaws(&self) -> Result<(), Refusal> {
        let mut flaws = self.record.flaws.iter();
        let used = flaws.find_map(|(column, flaw)| Some(flaw.refuse(self.layout.field(*column)?)));
        used.map_or(Ok(()), Err)
    }

    /// A sheet's last row of sums can look just like a very strong unit.
    pub fn check_is_no_total(&self) -> Result<(), Refusal> {
        const TOTALS: [&str; 7] =
            ["total", "totals", "subtotal", "grandtotal", "sum", "average", "mean"];
        if TOTALS.contains(&column::key(self.text(Field::Name)).as_str()) {
            return Err(Refusal::new("It looks like a row of totals, not a unit."));
        }
        Ok(())
    }

    pub fn has_column(&self, field: Field) -> bool {
        self.layout.has(field)
    }

    /// The cell of each column that holds `field`.
    pub fn all(&self, field: Field) -> impl Iterator<Item = &'a str> {
        let cells = &self.record.cells;
        self.layout.columns(field).filter_map(|column| cells.get(column).map(String::as_str))
    }

    pub fn text(&self, field: Field) -> &'a str {
        self.all(field).next().unwrap_or_default()
    }

    /// `None` where there is no such column, or the cell is blank.
    pub fn optional(&self, field: Field) -> Result<Option<u32>, Refusal> {
        number(field, self.text(field))
    }

    /// `None` only where there is no such column: a blank cell is not guessed at.
    pub fn filled(&self, field: Field) -> Result<Option<u32>, Refusal> {
        match self.optional(field)? {
            None if self.has_column(field) => Err(blank(field)),
            number => Ok(number),
        }
    }
}

pub(super) fn blank(field: Field) -> Refusal {
    Refusal::new(format!("It has no {field}."))
}

/// Empty, or one of the ways in which people write that nothing belongs here.
pub(super) fn is_blank(cell: &str) -> bool {
    let cell = fold(&tidy(cell));
    cell.chars().all(|mark| "-–—−".contains(mark))
        || ["n/a", "na", "none", "null"].contains(&&*cell)
}

/// A whole number, however a spreadsheet has formatted it: `4`, `4.0`, `4,00`, `4E+00`, `'4`.
pub(super) fn number(field: Field, cell: &str) -> Result<Option<u32>, Refusal> {
    if is_blank(cell) {
        return Ok(None);
    }
    let text = tidy(cell).trim_start_matches('\'').replace(',', ".");
    let is_plain =
        text.chars().all(|mark| matches!(mark, '0'..='9' | '０'..='９' | '.' | 'e' | 'E' | '+'));
    // `1.000` is one in some countries, and a thousand in others.
    let may_be_grouped = text.split_once('.').is_some_and(|(_, places)| places.len() == 3);
    match fold(&text).parse::<f64>() {
        Ok(value) if is_plain && !may_be_grouped && value.fract() == 0.0 => Ok(Some(value as u32)),
        _ => Err(Refusal::new(format!(
            "Its {field} is {}, which is not a plain whole number.",
            quoted(cell)
        ))),
    }
}

/// The entries of a cell that lists things. Commas divide them only if nothing else does.
pub(super) fn entries(cell: &str) -> impl Iterator<Item = String> {
    const DIVIDERS: &[char] = &[';', '|', '\n'];
    let dividers = if cell.contains(DIVIDERS) { DIVIDERS } else { &[','] };
    cell.split(dividers).filter(|entry| !is_blank(entry)).map(tidy)
}
