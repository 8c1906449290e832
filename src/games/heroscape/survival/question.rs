use super::options::ATTACK;
use crate::games::heroscape::rules::{Attack, Figure, written};

/// A figure and the attacks on it, as they were typed.
#[derive(Debug, PartialEq)]
pub struct Question {
    pub figure: Figure,
    pub attacks: Vec<Attack>,
}

impl Question {
    pub fn has_typed_attacks(&self) -> bool {
        Some(&*written(&self.attacks)) != ATTACK.default
    }
}
