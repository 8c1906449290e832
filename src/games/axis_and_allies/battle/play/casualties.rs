//! The best casualties if the game can be solved, and otherwise the best order that can be found.

use super::orders::{self, Terms};
use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::solver::{self, Precision, Tally};
use crate::games::sides::Side;

const IN_PLACE_OF_THE_GAME: Terms = Terms { most_steps: 300_000_000, price_of_an_entry: 0.02 };

/// A battle with nothing left to buy, played as well as it was told to be.
#[derive(Debug)]
pub struct Play {
    pub tally: Tally,
    /// If the game was too large to solve: the battle with the best fixed orders that were found.
    pub fallback: Option<Question>,
}

impl Play {
    pub fn new(battle: &Question, precision: Precision, budget: &Budget) -> Result<Self, Overrun> {
        if !Side::BOTH.iter().any(|side| battle.picks(*side)) {
            return Ok(Self { tally: solver::solve(battle, precision, budget)?, fallback: None });
        } else if let Some(tally) = solver::solve_game(battle, budget)? {
            return Ok(Self { tally, fallback: None });
        }
        let fixed = orders::search(battle, IN_PLACE_OF_THE_GAME, budget)?;
        Ok(Self { tally: solver::solve(&fixed, precision, budget)?, fallback: Some(fixed) })
    }
}
