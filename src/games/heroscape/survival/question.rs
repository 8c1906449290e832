use crate::games::heroscape::rules::{Attack, Figure};

/// A figure and the attacks on it, as they were typed.
#[derive(Debug, PartialEq)]
pub struct Question {
    pub figure: Figure,
    pub attacks: Vec<Attack>,
}
