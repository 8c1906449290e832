//! What a file comes to, before its lines are checked.

use super::draft::Draft;
use super::place::Place;
use crate::notation::Refusal;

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
