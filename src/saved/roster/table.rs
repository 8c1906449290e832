//! Divides rows among the headers above them.

use super::layout::Layout;
use super::record::Record;
use crate::notation::Refusal;
use crate::report::counted;

pub(super) struct Table<'a> {
    pub layout: Layout<'a>,
    pub rows: Vec<&'a Record>,
    /// The rows above the header that are under no other, such as a title.
    left_above: usize,
}

/// A further header starts a further table, unless it only repeats the last.
pub(super) fn find(records: &[Record]) -> Result<Vec<Table<'_>>, Refusal> {
    let mut tables: Vec<Table> = Vec::new();
    for (index, record) in records.iter().enumerate() {
        match (Layout::of(record).transpose()?, tables.last_mut()) {
            (Some(layout), Some(last)) if layout.has_columns_of(&last.layout) => {}
            (Some(layout), last) => {
                let left_above = if last.is_none() { index } else { 0 };
                tables.push(Table { layout, rows: Vec::new(), left_above });
            }
            (None, Some(last)) => last.rows.push(record),
            (None, None) => {}
        }
    }
    Ok(tables)
}

/// The kind of each table, and the columns used and left.
pub(super) fn describe(tables: &[Table]) -> Vec<String> {
    let (mut lines, mut last) = (Vec::new(), Vec::new());
    for Table { layout, rows, left_above } in tables {
        let (sheet, place) = (layout.sheet, &layout.header.place);
        let read = format!("Read as {sheet}, under the header in row {place}");
        let columns = layout.describe(rows);
        if columns == last {
            lines.push(format!("{read}, with the same columns"));
        } else {
            lines.push(read);
            lines.extend_from_slice(&columns);
            last = columns;
        }
        if *left_above > 0 {
            let rows = counted(*left_above as u64, "row", "rows");
            lines.push(format!("Left above the header: {rows}"));
        }
    }
    lines
}
