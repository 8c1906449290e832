//! One turn of a fight: set up for solving, and solved.

use super::roll::DuelRoll;
use super::strikes::{self, Cases, Shortcuts};
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::middle_earth::rules::{Fighter, Side, Sides};
use crate::games::middle_earth::solver::{Assault, Harm, Order};

/// All that the answer depends on. A word that leaves it the same changes nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Fight {
    pub roll: DuelRoll,
    /// `None` for a side whose roll to wound cannot be known.
    pub assaults: Sides<Option<Assault>>,
}

pub struct FirstTurn {
    pub wins: Sides<Chance>,
    pub might_in_duel: Sides<f64>,
    /// What each side's strikes do, if that can be known.
    pub harm: Sides<Option<Harm>>,
    pub shortcuts: Sides<Shortcuts>,
}

impl Fight {
    pub fn new(fighters: &Sides<Vec<Fighter>>) -> Self {
        let assaults =
            Sides::from_fn(|side| strikes::assault(&fighters[side], &fighters[side.enemy()]));
        Self { roll: DuelRoll::new(fighters), assaults }
    }

    /// A side's strikes, if it makes any and their rolls are known.
    pub fn strikes(&self, side: Side) -> Option<&Assault> {
        self.assaults[side].as_ref().filter(|assault| !assault.strikers.is_empty())
    }
}

impl FirstTurn {
    /// Played as if it were the last.
    pub fn solve(
        fighters: &Sides<Vec<Fighter>>,
        order: Order,
        seeks_any_kill: bool,
        budget: &Budget,
    ) -> Result<Self, Overrun> {
        let duel = DuelRoll::new(fighters).solve(budget)?;
        let (mut harm, mut shortcuts) = (Sides::default(), Sides::default());
        for side in Side::BOTH {
            if let Some(cases) = Cases::new(fighters, side) {
                let solved = cases.harm(&duel.victories[side], order, seeks_any_kill, budget)?;
                (harm[side], shortcuts[side]) = (Some(solved.0), solved.1);
            }
        }
        let might_in_duel = Sides::from_fn(|side| duel.might_spent(side));
        Ok(Self { wins: duel.wins, might_in_duel, harm, shortcuts })
    }
}
