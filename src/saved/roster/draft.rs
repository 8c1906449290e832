use crate::question::Game;

/// A row as a line that its game has yet to check.
pub(in crate::saved) struct Draft {
    pub game: &'static Game,
    pub line: String,
    /// It was typed by hand, rather than built from a column for each stat.
    pub may_hold_names: bool,
    /// A built-in card of its name filled in what the row lacked.
    pub is_completed: bool,
    /// Words of the row that no figure will include.
    pub left_out: Vec<String>,
}
