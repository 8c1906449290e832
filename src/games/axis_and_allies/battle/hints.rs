//! Other ordinary ways to play the same battle, for an answer to set beside its own.

use super::play::{Play, with_counter};
use super::solver::{Precision, Tally};
use super::{Objective, Question, solver};
use crate::budget::{Budget, Overrun};
use crate::games::axis_and_allies::rules::{Domain, Losses, Unit};
use crate::games::sides::{Side, Sides};

/// A battle that took more than this is not solved again for a hint, which could use up the budget.
const MOST_STEPS: u64 = 1_000_000_000;
/// That figure is only in the details, so it gets less.
const MOST_STEPS_FOR_WEAKEST: u64 = 1_500_000;

/// The battle as it was asked and, if its order keeps no land unit, with one kept.
pub fn play_and_keep_one(
    question: &Question,
    budget: &Budget,
) -> Result<(Play, Option<Tally>), Overrun> {
    let is_typed = |side: &Side| !question.losses[*side].is_open();
    if !Side::BOTH.iter().all(is_typed)
        || question.has_best_play()
        || !keeping_one_matters(question)
    {
        let play = Play::new(question, Precision::EXACT, budget)?;
        let may_keep = is_typed(&Side::Attacker) || question.keep_land == Some(0);
        let keeping = Question { keep_land: Some(1), ..play.orders.clone() };
        let is_wanted = may_keep && !question.has_best_play() && keeping_one_matters(&play.orders);
        let kept = is_wanted.then(|| instead(question, &keeping, &play, budget)).transpose()?;
        return Ok((play, kept.flatten()));
    }
    // Two typed orders share most of their work with the hint.
    let tallies = solver::solve_keeping_land(question, &[0, 1], Precision::EXACT, budget)?;
    let each = tallies.into_iter().map(|it| with_counter(question, it, Precision::EXACT, budget));
    let mut tallies = each.collect::<Result<Vec<_>, _>>()?;
    Ok((Play::as_typed(question, tallies.swap_remove(0)), tallies.pop()))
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
    question.seeks_profit() || (is_a_strafe && question.aim().is_none())
}

/// What the title of `question` would say of `tally`: a chance or, if it `is_profit`, IPC.
pub fn in_title(question: &Question, tally: &Tally, is_profit: bool) -> f64 {
    match is_profit {
        true if question.seeks_profit() => tally.profit(question),
        true => tally.ipc_swing(),
        false => Objective::in_title(question).chance(Side::Attacker, question, tally).value(),
    }
}

/// The battle with these fixed `orders`, and its counter-attack played as in `typed`.
fn instead(
    typed: &Question,
    orders: &Question,
    play: &Play,
    budget: &Budget,
) -> Result<Option<Tally>, Overrun> {
    if play.tally.steps > MOST_STEPS {
        return Ok(None);
    } else if !play.is_picked && typed.counter.is_none() && orders.orders() == play.orders.orders()
    {
        return Ok(Some(play.tally.clone()));
    }
    let tally = solver::solve(orders, Precision::EXACT, budget)?;
    with_counter(typed, tally, Precision::EXACT, budget).map(Some)
}

/// `None` if other orders were typed for both sides.
pub fn losing_cheapest_first(
    question: &Question,
    play: &Play,
    budget: &Budget,
) -> Result<Option<Tally>, Overrun> {
    let losses = Sides::from_fn(|_| Losses::CHEAPEST);
    if question.losses != losses && !Side::BOTH.iter().any(|side| question.losses[*side].is_open())
    {
        return Ok(None);
    }
    let cheapest = Question { losses, cargo_losses: Losses::CHEAPEST, ..question.clone() };
    instead(&cheapest, &cheapest, play, budget)
}

/// `None` if the attacker was told how to play, or if this is no different from the cheapest first.
pub fn losing_weakest_first(
    question: &Question,
    play: &Play,
    budget: &Budget,
) -> Result<Option<Tally>, Overrun> {
    let with = |losses| {
        let mut orders = Question { keep_land: question.keep_land, ..play.orders.clone() };
        orders.losses.attacker = losses;
        orders
    };
    if question.losses.attacker != Losses::Good
        || play.tally.steps > MOST_STEPS_FOR_WEAKEST
        || question.has_best_play()
        || is_led_by_profit(question, &play.tally)
        || with(Losses::Weakest).orders() == with(Losses::CHEAPEST).orders()
    {
        return Ok(None);
    }
    instead(question, &with(Losses::Weakest), play, budget)
}

/// The IPC swing if the attacker leaves a battle that is under way. Landed units fight on.
pub fn leaving_now(play: &Play, budget: &Budget) -> Result<f64, Overrun> {
    let mut leaving = Question { rounds: Some(0), retreat: None, ..play.orders.clone() };
    Side::BOTH.into_iter().for_each(|side| leaving.armies[side].waves.truncate(1));
    Ok(solver::solve(&leaving, Precision::EXACT, budget)?.ipc_swing())
}
