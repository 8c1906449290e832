use crate::games::heroscape::Comparison;
use crate::question::Game;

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
