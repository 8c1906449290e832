//! A file's rows as lines, before their games check them.

use super::record::Place;
use crate::games::heroscape::Comparison;
use crate::notation::Refusal;
use crate::question::Game;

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
