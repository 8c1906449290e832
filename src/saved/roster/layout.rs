//! Recognises a header: which kind of sheet it heads, and which column holds what.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::column::{self, Field, HEADINGS, Sheet};
use super::record::Record;
use crate::notation::{Refusal, quoted};

/// Columns beyond these are left, which bounds the work that a file can ask for.
const MOST_COLUMNS: usize = 100;

pub(super) const NEEDS: &str = "A header needs `game,name,line`, or Name and Fight for duel profiles, or Name, Life and Defense for Heroscape cards.";

pub(super) const KINDS_READ: &str = "Save it as CSV UTF-8, or as an Excel workbook (`.xlsx`).";

#[derive(Debug)]
pub(super) struct Layout<'a> {
    pub sheet: Sheet,
    pub header: &'a Record,
    keys: Vec<String>,
    /// What each column holds, if it is used.
    fields: Vec<Option<Field>>,
}

impl Sheet {
    const ALL: [Self; 3] = [Self::Lines, Self::Profiles, Self::Cards];

    fn required(self) -> &'static [Field] {
        match self {
            Self::Lines => &[Field::Game, Field::Name, Field::Line],
            Self::Profiles => &[Field::Name, Field::Fight],
            Self::Cards => &[Field::Name, Field::Life, Field::Defense],
        }
    }
}

impl<'a> Layout<'a> {
    /// `None` if `record` is no header, and a refusal if it is one that could be read two ways.
    pub fn of(record: &'a Record) -> Option<Result<Self, Refusal>> {
        let mut fitting = Self::readings(record).filter(|layout| layout.missing().is_empty());
        let layout = fitting.next()?;
        Some(match fitting.next() {
            Some(other) if layout.sheet != Sheet::Lines => Err(layout.or(&other)),
            _ => layout.settled(),
        })
    }

    /// The record as the header of each kind of sheet, however badly it fits.
    fn readings(header: &'a Record) -> impl Iterator<Item = Self> {
        let keys: Vec<_> =
            header.cells.iter().take(MOST_COLUMNS).map(|cell| column::key(cell)).collect();
        Sheet::ALL.into_iter().map(move |sheet| {
            let mut fields = vec![None; keys.len()];
            for headings in HEADINGS.iter().filter(|it| it.sheets.contains(&sheet)) {
                for column in headings.find(&keys) {
                    fields[column] = Some(headings.field);
                }
            }
            Self { sheet, header, keys: keys.clone(), fields }
        })
    }

    pub fn columns(&self, field: Field) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |column| self.fields[*column] == Some(field))
    }

    pub fn field(&self, column: usize) -> Option<Field> {
        self.fields.get(column).copied().flatten()
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&Some(field))
    }

    pub fn has_columns_of(&self, other: &Self) -> bool {
        self.keys == other.keys
    }

    fn missing(&self) -> Vec<Field> {
        self.sheet.required().iter().copied().filter(|field| !self.has(*field)).collect()
    }

    fn or(&self, other: &Self) -> Refusal {
        let (row, one, other) = (&self.header.place, self.sheet, other.sheet);
        Refusal::new(format!(
            "The header in row {row} is ambiguous: it has Fight, like {one}, and Life, like {other}."
        ))
        .fix("Take out or rename the column that does not belong.")
    }

    fn settled(mut self) -> Result<Self, Refusal> {
        if self.sheet == Sheet::Profiles {
            self.settle_initials()?;
        }
        for field in self.fields.iter().flatten().filter(|field| !field.is_list()) {
            if let [one, other, ..] = self.columns(*field).collect::<Vec<_>>()[..] {
                let (one, other) = (self.located(one), self.located(other));
                return Err(self.ambiguous(format!("{one} and {other} could both be {field}")));
            }
        }
        Ok(self)
    }

    /// A printed profile runs `M F S D A W C M W F`, with three letters that each mean two things.
    fn settle_initials(&mut self) -> Result<(), Refusal> {
        let run = |keys: &[String]| keys == ["m", "w", "f"];
        let heroic = self.keys.windows(3).position(run).filter(|_| {
            self.columns(Field::Fight).count() > 1 && self.columns(Field::Wounds).count() > 1
        });
        if let Some(start) = heroic {
            let fields = [Field::Might, Field::Will, Field::Fate].map(Some);
            self.fields[start..start + 3].copy_from_slice(&fields);
        }
        let opening =
            self.fields.windows(2).position(|pair| pair == [Field::Might, Field::Fight].map(Some));
        let Some(opening) = opening.filter(|column| self.keys[*column] == "m") else {
            return Ok(());
        };
        let has_move = self.keys.iter().any(|key| key == "mv" || key.starts_with("mov"));
        if self.columns(Field::Might).count() > 1 || self.has(Field::MightWillFate) {
            self.fields[opening] = None;
        } else if !(has_move || self.has(Field::Will) || self.has(Field::Fate)) {
            return Err(self.ambiguous(format!("{} could be Move or Might", self.located(opening))));
        }
        Ok(())
    }

    fn ambiguous(&self, why: String) -> Refusal {
        Refusal::new(format!("The header in row {} is ambiguous: {why}.", self.header.place))
            .fix("Give each column a full name of its own.")
    }

    fn located(&self, column: usize) -> String {
        format!("{} (column {})", quoted(&self.header.cells[column]), column + 1)
    }

    /// The columns used and left, given the rows under the header.
    pub fn describe(&self, rows: &[&Record]) -> Vec<String> {
        let headings = &self.header.cells;
        // In CSV, a cell beyond the header makes a bad row instead.
        let width = if self.header.place.tab.is_some() { usize::MAX } else { headings.len() };
        let cells = rows.iter().chain([&self.header]).map(|row| row.cells.iter().take(width));
        let filled = cells.flat_map(Iterator::enumerate).filter(|(_, cell)| !cell.is_empty());
        let (mut used, mut left) = (Vec::new(), Vec::new());
        for column in filled.map(|(column, _)| column).collect::<BTreeSet<_>>() {
            let heading = headings.get(column).map_or("", String::as_str);
            match self.field(column) {
                Some(field) if heading.eq_ignore_ascii_case(&field.to_string()) => {
                    used.push(quoted(heading));
                }
                Some(field) => used.push(format!("{} as {field}", quoted(heading))),
                None if heading.is_empty() => left.push(format!("column {}", column + 1)),
                None => left.push(quoted(heading)),
            }
        }
        let mut lines = vec![format!("Columns used: {}", used.join(", "))];
        if !left.is_empty() {
            lines.push(format!("Columns left: {}", left.join(", ")));
        }
        if self.sheet == Sheet::Cards && !self.has(Field::Figures) && !self.has(Field::Kind) {
            lines.push(
                "No column gives a figure count, so a card that is not built in is one figure."
                    .to_owned(),
            );
        }
        lines
    }
}

pub(super) fn why_no_header<'a>(records: impl Iterator<Item = &'a Record>) -> Refusal {
    let mut records = records.peekable();
    if records.peek().is_none() {
        return Refusal::new("The file is empty.");
    }
    match near_miss(records) {
        Some(problem) => Refusal::new(problem).fix(NEEDS),
        None => {
            Refusal::new("No row of the file is a header.").fix(format!("{NEEDS} {KINDS_READ}"))
        }
    }
}

/// Names what the row that is most like a header lacks.
pub(super) fn near_miss<'a>(records: impl Iterator<Item = &'a Record>) -> Option<String> {
    let known = |layout: &Layout| layout.fields.iter().flatten().count();
    let layout = records
        .flat_map(Layout::readings)
        .filter(|layout| known(layout) > 1)
        .min_by_key(|layout| (Reverse(known(layout)), layout.missing().len()))?;
    let missing: Vec<_> = layout.missing().iter().map(Field::to_string).collect();
    let (row, sheet, missing) = (&layout.header.place, layout.sheet, missing.join(" or "));
    Some(format!("Row {row} is most like a header for {sheet}, but it has no {missing} column."))
}
