//! Follows a battle through every state that it can reach. `docs/battle-solver.md` has the method.

mod aa_fire;
pub mod certainty;
mod chain;
pub mod combat;
mod fleet;
mod game;
mod landing;
pub mod metapower;
mod method;
pub mod monotone;
mod opening;
pub mod retreat_map;
mod roll;
mod stakes;
mod tally;
mod waves;
mod work;

pub use game::{Effort, is_within_reach};
pub use tally::{Landing, Scramble, Tally};
pub use work::Precision;

use self::game::Game;
use self::waves::Battle;
use super::question::Question;
use crate::budget::{Budget, Overrun};

/// Solves a battle with fixed orders of loss, as far as any counter-attack.
pub fn solve(question: &Question, precision: Precision, budget: &Budget) -> Result<Tally, Overrun> {
    Ok(solve_keeping_land(question, &[0], precision, budget)?.swap_remove(0))
}

/// One tally for each number of land units that the attacker might keep, in one shared solve.
pub fn solve_keeping_land(
    question: &Question,
    kept: &[u16],
    precision: Precision,
    budget: &Budget,
) -> Result<Vec<Tally>, Overrun> {
    match question.has_fleets() {
        true => landing::solve(question, kept, precision, budget),
        false => Battle::new(question, kept).solve(precision, budget),
    }
}

/// Solves a battle in which a side picks its casualties, unless that takes more than `effort`.
pub fn solve_game(
    question: &Question,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Tally>, Overrun> {
    match question.has_fleets() {
        true => landing::solve_game(question, effort, budget),
        false => Game::solve(question, effort, None, budget),
    }
}
