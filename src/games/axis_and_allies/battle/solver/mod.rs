//! Follows a battle through every state that it can reach. `docs/battle-solver.md` has the method.

pub mod certainty;
mod chain;
pub mod combat;
mod fleet;
pub mod metapower;
mod method;
pub mod monotone;
mod opening;
mod roll;
mod tally;
mod work;

pub use tally::Tally;

use self::chain::Chain;
use self::fleet::Fleet;
use self::method::Method;
use self::opening::{Forces, openings};
use self::roll::Rolls;
use self::work::Work;
use super::question::Question;
use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::rules::Order;
use crate::games::sides::Side;

/// What trimming may lose in all. With rounding, that keeps the outcomes within 1e-12 of 1.
const MOST_LOST: f64 = 8e-13;
/// How many times less is dropped when a solve has lost more than that.
const FINER: f64 = 100.0;
/// Past this, whatever is missing was lost to rounding.
const FINEST: f64 = 1e-24;

/// One tally for each of the attacker's `orders` of loss, which must agree on the order of planes.
pub fn solve(
    question: &Question,
    orders: &[Order],
    budget: &Budget,
) -> Result<Vec<Tally>, Overrun> {
    solve_from(work::negligible(question), question, orders, budget)
}

fn solve_from(
    negligible: f64,
    question: &Question,
    orders: &[Order],
    budget: &Budget,
) -> Result<Vec<Tally>, Overrun> {
    let work = Work::new(budget, negligible);
    let mut tallies = if question.low_luck || question.has_submarines() {
        fight_waves(question, orders, &mut Fleet::new(question, &work), &work)?
    } else {
        fight_waves(question, orders, &mut Chain::new(question, &work)?, &work)?
    };
    let lost_too_much = tallies.iter().any(|tally| 1.0 - tally.sum(|_| true) > MOST_LOST);
    if lost_too_much && negligible > FINEST {
        return solve_from(negligible / FINER, question, orders, budget);
    }
    for tally in &mut tallies {
        tally.is_trimmed = work.has_trimmed();
    }
    Ok(tallies)
}

/// One order of loss, followed through the waves.
struct Campaign<'a> {
    order: &'a Order,
    tally: Tally,
    /// What the next wave will meet.
    defenders: Forces,
}

fn fight_waves<'a>(
    question: &Question,
    orders: &[Order],
    method: &mut impl Method,
    work: &'a Work<'a>,
) -> Result<Vec<Tally>, Overrun> {
    let mut rolls = Rolls::new(work, question.low_luck);
    let start = |order| Campaign {
        order,
        tally: Tally::new(question),
        defenders: Forces::from([(question.first_force(Side::Defender), 1.0)]),
    };
    let mut campaigns: Vec<_> = orders.iter().map(start).collect();
    for (index, wave) in question.waves().iter().enumerate() {
        let is_last = index + 1 == question.waves().len();
        let attacking = question.force(wave).units;
        // Campaigns that meet the same defenders take each opening in turn, to share their work.
        for alike in campaigns.chunk_by_mut(|_, _| index == 0) {
            let openings = openings(question, wave, &alike[0].defenders, &mut rolls, work)?;
            alike.iter_mut().for_each(|campaign| campaign.defenders.clear());
            for opening in &openings {
                for Campaign { order, tally, defenders } in alike.iter_mut() {
                    let endings = method.fight(opening, order)?;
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
        let orders = [question.order(Side::Attacker)];
        let tallies = solve_from(1e-6, &question, &orders, &Budget::default()).unwrap();
        assert!((tallies[0].sum(|_| true) - 1.0).abs() < 1e-12);
    }
}
