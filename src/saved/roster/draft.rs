use crate::question::Game;

/// A row as a line that its game has yet to check.
pub(in crate::saved) struct Draft {
    pub game: &'static Game,
    pub line: String,
    /// It was typed by hand, rather than built from a column for each stat.
    pub may_hold_names: bool,
    /// Words of the row that the line does without.
    pub left_out: Vec<String>,
}
