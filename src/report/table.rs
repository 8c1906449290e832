use unicode_width::UnicodeWidthStr;

use super::{Fact, Figure};

/// A row whose cells are of several types.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { [$($crate::report::Cell::from($cell)),*] };
}

pub(crate) use row;

/// The columns of a code block that a phone shows without wrapping.
const PHONE_WIDTH: usize = 32;

/// Rows under a header. The first cell of a row names it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cell {
    pub text: String,
    /// How strongly a heat map shades this cell, from 0 to 1.
    pub heat: Option<f64>,
}

impl Cell {
    pub fn shaded(words: impl Into<String>, heat: f64) -> Self {
        Self { text: words.into(), heat: Some(heat) }
    }

    pub fn of(figure: Figure, heat: f64) -> Self {
        Self::shaded(figure.text(), heat)
    }
}

impl<Text: Into<Fact>> From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self { text: text.into().into_text(), heat: None }
    }
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn of(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Cell>>>,
    ) -> Self {
        let mut table = Self::new(header);
        rows.into_iter().for_each(|row| table.push(row));
        table
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = impl Into<Cell>>) {
        self.rows.push(row.into_iter().map(Into::into).collect());
    }

    fn widths(&self) -> Vec<usize> {
        let widest = |(column, title): (usize, &String)| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.text.width()).fold(title.width(), usize::max)
        };
        self.header.iter().enumerate().map(widest).collect()
    }

    fn width(&self, gap: usize) -> usize {
        self.widths().iter().map(|width| width + gap).sum::<usize>().saturating_sub(gap)
    }

    pub fn fits_a_phone(&self) -> bool {
        self.width(1) <= PHONE_WIDTH
    }

    /// Too wide for a phone, and shaded. A wide table with no shading is a list, to be attached.
    pub fn is_heat_map(&self) -> bool {
        !self.fits_a_phone() && self.rows.iter().flatten().any(|cell| cell.heat.is_some())
    }

    /// The header and rows in columns: words to the left, figures to the right.
    pub fn lines(&self) -> Vec<String> {
        let widths = self.widths();
        let is_tight = self.fits_a_phone() && self.width(2) > PHONE_WIDTH;
        let is_words = |column: usize| {
            let mut cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.all(|cell| {
                cell.text.is_empty()
                    || cell.text.chars().filter(|letter| letter.is_alphabetic()).count() > 1
            })
        };
        let to_left: Vec<bool> =
            (0..widths.len()).map(|column| column == 0 || is_words(column)).collect();
        let line = |cells: Vec<&str>| {
            let padded =
                cells.into_iter().zip(&widths).zip(&to_left).map(|((text, width), to_left)| {
                    let padding = " ".repeat(width - text.width());
                    if *to_left { format!("{text}{padding}") } else { format!("{padding}{text}") }
                });
            padded.collect::<Vec<_>>().join(if is_tight { " " } else { "  " }).trim_end().to_owned()
        };
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect());
        let header = self.header.iter().map(String::as_str).collect();
        [header].into_iter().chain(rows).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_line_up_on_the_right() {
        let mut table = Table::new(["Unit", "Cost"]);
        table.push(["tank", "6"]);
        table.push(["fighter", "10"]);
        assert_eq!(table.lines(), ["Unit     Cost", "tank        6", "fighter    10"]);
        assert!(table.fits_a_phone());
    }
}
