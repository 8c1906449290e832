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

pub use tally::{Landing, Scramble, Tally};
pub use waves::Precision;

use self::game::Game;
use self::waves::Battle;
use super::question::Question;
use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::rules::Force;
use crate::games::sides::Side;

/// Solves a battle in which neither side picks its casualties.
pub fn solve(question: &Question, precision: Precision, budget: &Budget) -> Result<Tally, Overrun> {
    Ok(solve_keeping_land(question, &[0], precision, budget)?.swap_remove(0))
}

/// A quick solve of one battle, which drops every chance under `cutoff`, however much that comes to.
pub fn estimate(question: &Question, cutoff: f64, budget: &Budget) -> Result<Tally, Overrun> {
    Ok(Battle::new(question, &[0]).solve_from(cutoff, Precision(1.0), budget)?.swap_remove(0))
}

/// One tally for each number of land units that the attacker might keep, in one shared solve.
pub fn solve_keeping_land(
    question: &Question,
    kept: &[u16],
    precision: Precision,
    budget: &Budget,
) -> Result<Vec<Tally>, Overrun> {
    let tallies = match question.has_fleets() {
        true => landing::solve(question, kept, precision, budget)?,
        false => Battle::new(question, kept).solve(precision, budget)?,
    };
    tallies.into_iter().map(|tally| with_counter(question, tally, precision, budget)).collect()
}

/// Solves a battle in which a side picks its casualties, unless there are too many ways to.
pub fn solve_game(question: &Question, budget: &Budget) -> Result<Option<Tally>, Overrun> {
    let tally = match question.has_fleets() {
        true => landing::solve_game(question, budget)?,
        false => Game::solve(question, 1, None, budget)?,
    };
    tally.map(|tally| with_counter(question, tally, Precision::EXACT, budget)).transpose()
}

/// Fights the counter-attack against every stack that may take the territory, all at once.
fn with_counter(
    question: &Question,
    mut tally: Tally,
    precision: Precision,
    budget: &Budget,
) -> Result<Tally, Overrun> {
    let taken = tally.captures.happens;
    let Some(counter) = question.counter_attack().filter(|_| taken > 0.0) else { return Ok(tally) };
    let defenders = tally.occupiers.iter().map(|(force, chance)| (*force, chance / taken));
    let battle = Battle { defenders: defenders.collect(), ..Battle::new(&counter, &[0]) };
    let whole = question.rules().cost(&counter.fighting_units(Side::Defender));
    let already_lost = |(force, chance): (&Force, &f64)| {
        chance * f64::from(whole - question.rules().cost(&force.units))
    };
    let already_lost: f64 = battle.defenders.iter().map(already_lost).sum();
    let mut counter = battle.solve(precision, budget)?.swap_remove(0);
    counter.ipc_lost.defender = (counter.ipc_lost.defender - already_lost).max(0.0);
    tally.steps += counter.steps;
    tally.counter = Some(Box::new(counter));
    Ok(tally)
}
