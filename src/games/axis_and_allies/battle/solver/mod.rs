//! Follows a battle through every state that it can reach. `docs/battle-solver.md` has the method.

pub mod certainty;
mod chain;
pub mod combat;
mod fleet;
mod game;
pub mod metapower;
mod method;
pub mod monotone;
mod opening;
pub mod retreat_map;
mod roll;
mod stakes;
mod tally;
mod work;

pub use tally::Tally;

use self::chain::Chain;
use self::fleet::Fleet;
use self::game::Game;
use self::method::Method;
use self::opening::{Forces, openings};
use self::roll::Rolls;
use self::stakes::Stakes;
use self::work::Work;
use super::options::Retreat;
use super::question::Question;
use crate::budget::{Budget, Overrun};
use crate::games::sides::Side;

/// How many times less is dropped when a solve has lost too much.
const FINER: f64 = 100.0;
/// Past this, whatever is missing was lost to rounding.
const FINEST: f64 = 1e-24;

/// The most chance that a solve may lose to trimming.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Precision(pub f64);

impl Precision {
    /// With rounding, this keeps the outcomes within 1e-12 of 1.
    pub const EXACT: Self = Self(8e-13);
    /// Enough to print, and to tell most pairs of battles apart.
    pub const ROUGH: Self = Self(2e-5);
}

/// Solves a battle in which neither side picks its casualties.
pub fn solve(question: &Question, precision: Precision, budget: &Budget) -> Result<Tally, Overrun> {
    Ok(solve_keeping_land(question, &[0], precision, budget)?.swap_remove(0))
}

/// A quick solve that drops every chance under `cutoff`, however much that comes to.
pub fn estimate(question: &Question, cutoff: f64, budget: &Budget) -> Result<Tally, Overrun> {
    Ok(solve_from(cutoff, question, &[0], Precision(1.0), budget)?.swap_remove(0))
}

/// One tally for each number of land units that the attacker might keep, in one shared solve.
pub fn solve_keeping_land(
    question: &Question,
    kept: &[u16],
    precision: Precision,
    budget: &Budget,
) -> Result<Vec<Tally>, Overrun> {
    let negligible = work::negligible(question) * (precision.0 / Precision::EXACT.0);
    solve_from(negligible, question, kept, precision, budget)
}

fn solve_from(
    negligible: f64,
    question: &Question,
    kept: &[u16],
    precision: Precision,
    budget: &Budget,
) -> Result<Vec<Tally>, Overrun> {
    let work = Work::new(budget, negligible);
    let judges_each_round = matches!(question.retreat, Some(Retreat::Best | Retreat::AtLead(_)));
    let mut tallies = if question.retreat == Some(Retreat::Best) && question.waves().len() > 1 {
        // What a retreat is worth depends on the waves that follow.
        vec![Game::new(question, &work)?.play()?]
    } else if question.low_luck
        || question.has_submarines()
        || (judges_each_round && question.rounds.is_some())
    {
        fight_waves(question, kept, &mut Fleet::new(question, &work), &work)?
    } else {
        fight_waves(question, kept, &mut Chain::new(question, &work)?, &work)?
    };
    if tallies.iter().any(|tally| tally.missing() > precision.0) && negligible > FINEST {
        return solve_from(negligible / FINER, question, kept, precision, budget);
    }
    for tally in &mut tallies {
        (tally.is_trimmed, tally.steps) = (work.has_trimmed(), work.steps());
    }
    Ok(tallies)
}

/// Solves a battle in which a side picks its casualties, unless there are too many ways to.
pub fn solve_game(question: &Question, budget: &Budget) -> Result<Option<Tally>, Overrun> {
    let work = Work::new(budget, FINEST);
    let Some(game) = Game::if_it_fits(question, &work)? else { return Ok(None) };
    let mut tally = game.play()?;
    (tally.is_trimmed, tally.steps) = (work.has_trimmed(), work.steps());
    Ok(Some(tally))
}

/// One order of loss, followed through the waves.
struct Campaign {
    kept_land: u16,
    tally: Tally,
    /// What the next wave will meet.
    defenders: Forces,
}

fn fight_waves<'a>(
    question: &Question,
    kept: &[u16],
    method: &mut impl Method,
    work: &'a Work<'a>,
) -> Result<Vec<Tally>, Overrun> {
    let mut rolls = Rolls::new(work, question.low_luck);
    let start = |&kept_land| Campaign {
        kept_land,
        tally: Tally::new(question),
        defenders: Forces::from([(question.first_force(Side::Defender), 1.0)]),
    };
    let mut campaigns: Vec<_> = kept.iter().map(start).collect();
    for (index, wave) in question.waves().iter().enumerate() {
        let is_last = index + 1 == question.waves().len();
        let attacking = question.force(wave).units;
        let (order, stakes) = (question.order(Side::Attacker, wave), Stakes::new(question, wave));
        // Campaigns that meet the same defenders take each opening in turn, to share their work.
        for alike in campaigns.chunk_by_mut(|_, _| index == 0) {
            let openings = openings(question, wave, &alike[0].defenders, &mut rolls, work)?;
            alike.iter_mut().for_each(|campaign| campaign.defenders.clear());
            for opening in &openings {
                for Campaign { kept_land, tally, defenders } in alike.iter_mut() {
                    let endings = method.fight(opening, &order.keeping_land(*kept_land), stakes)?;
                    tally.map_retreats(endings);
                    tally.add(question, &attacking, endings, (!is_last).then_some(defenders));
                }
            }
        }
    }
    Ok(campaigns.into_iter().map(|campaign| campaign.tally).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::axis_and_allies::battle::Battle;
    use crate::notation::{Input, Names};
    use crate::question::Calculator;

    #[test]
    fn a_solve_that_trims_too_much_is_done_again() {
        let request = "/battle attacker:6 sub, 6 ftr defender:6 sub, 6 ftr".parse().unwrap();
        let input = Input::new(&request, Battle::PARAMETERS, Names::none(), 100);
        let question = Battle::read(&input).unwrap();
        let tallies =
            solve_from(1e-6, &question, &[0], Precision::EXACT, &Budget::default()).unwrap();
        assert!((tallies[0].sum(|_| true) - 1.0).abs() < 1e-12);
    }
}
