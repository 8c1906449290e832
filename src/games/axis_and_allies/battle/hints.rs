//! Other ordinary ways to take casualties, which an answer shows if they would serve much better.

use super::goal::Goal;
use super::options::Aim;
use super::question::Question;
use super::solver::{self, Precision, Tally};
use crate::budget::{Budget, Overrun};
use crate::dice::Chance;
use crate::games::axis_and_allies::rules::{Domain, Losses, Order, Stack, Unit};
use crate::games::sides::Side;

/// A battle that took more than this is not solved again for a hint, which could use up the budget.
const MOST_STEPS: u64 = 200_000_000;

/// The battle as it was asked, and with one land unit kept if that is another order of loss.
pub fn solve_and_keep_one(
    question: &Question,
    budget: &Budget,
) -> Result<(Tally, Option<Tally>), Overrun> {
    let kept: &[u16] = if keeping_one_matters(question) { &[0, 1] } else { &[0] };
    let mut tallies = solver::solve_keeping_land(question, kept, Precision::EXACT, budget)?;
    Ok((tallies.swap_remove(0), tallies.pop()))
}

fn keeping_one_matters(question: &Question) -> bool {
    let mut orders = question.waves().iter().map(|wave| question.order(Side::Attacker, wave));
    question.keep_land.unwrap_or(0) == 0 && orders.any(|order| order.keeping_land(1) != order)
}

/// The land unit that keeping one would keep, if it is the same in every wave.
pub fn unit_kept(question: &Question) -> Option<Unit> {
    let mut kept = question.waves().iter().filter_map(|wave| {
        let runs = question.order(Side::Attacker, wave).runs();
        runs.iter().map(|run| run.unit).rfind(|unit| unit.domain() == Domain::Land)
    });
    let first = kept.next()?;
    kept.all(|unit| unit == first).then_some(first)
}

/// An attacker who plans to leave cares most for what it costs, unless some of its units cannot.
pub fn is_led_by_profit(question: &Question, tally: &Tally) -> bool {
    let is_a_strafe = tally.has_retreats && !question.may_withdraw() && question.counter.is_none();
    question.aim().map_or(is_a_strafe, |aim| aim == Aim::Profit)
}

/// The attacker's, at sea and in each wave.
fn orders(question: &Question) -> Vec<Order> {
    let at_sea = question.has_fleets().then(|| question.at_sea(Stack::default()));
    let battles = at_sea.iter().chain([question]);
    battles.flat_map(|it| it.waves().iter().map(|wave| it.order(Side::Attacker, wave))).collect()
}

/// The chance that heads the answer, if the attacker lost its weakest units first.
pub fn losing_weakest_first(
    question: &Question,
    usual: &Tally,
    budget: &Budget,
) -> Result<Option<Chance>, Overrun> {
    if question.losses.attacker != Losses::USUAL
        || question.has_best_play()
        || is_led_by_profit(question, usual)
        || usual.steps > MOST_STEPS
    {
        return Ok(None);
    }
    let mut weakest = question.clone();
    weakest.losses.attacker = Losses::Weakest;
    if orders(&weakest) == orders(question) {
        return Ok(None);
    }
    let tally = solver::solve(&weakest, Precision::EXACT, budget)?;
    Ok(Some(Goal::in_title(question).chance(Side::Attacker, question, &tally)))
}
