//! One turn of a fight, set up for solving.

use super::roll::DuelRoll;
use super::strikes;
use crate::games::middle_earth::rules::{Fighter, Sides};
use crate::games::middle_earth::solver::Assault;

/// All that the answer depends on. A word that leaves it the same changes nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Fight {
    pub roll: DuelRoll,
    /// `None` for a side whose roll to wound cannot be known.
    pub assaults: Sides<Option<Assault>>,
}

impl Fight {
    pub fn new(fighters: &Sides<Vec<Fighter>>) -> Self {
        let assaults =
            Sides::from_fn(|side| strikes::assault(&fighters[side], &fighters[side.enemy()]));
        Self { roll: DuelRoll::new(fighters), assaults }
    }
}
