//! Other ordinary ways to play the same battle, for an answer to set beside its own.

use serde::Serialize;

use super::play::{Play, in_words, with_counter};
use super::rules::{Losses, Side, Sides};
use super::solver::{self, Precision, Result, Tally, chance_to_capture};
use super::{Objective, Question};
use crate::budget::Budget;
use crate::dice::Chance;

/// A battle that took more than this is not solved again for a hint, which could use up the budget.
const MOST_STEPS: u64 = 1_000_000_000;
/// The hint for `weakest` is only in the details, so its limit is lower.
const MOST_STEPS_FOR_WEAKEST: u64 = 1_500_000;

#[derive(Debug, Default, Serialize)]
pub struct Hints {
    /// Only where no land unit is kept, and keeping one would change the order of loss.
    pub captures_keeping_one: Option<Chance>,
    /// The headline's chance, with one land unit kept.
    #[serde(skip)]
    pub keeping_one: Option<Chance>,
    /// The headline's figure, with `cheapest` for both sides.
    pub losing_cheapest_first: Option<f64>,
    /// The headline's chance, only where no order is typed and `weakest` is not `cheapest`.
    pub losing_weakest_first: Option<f64>,
    /// The attacker's losses with `cheapest` for both sides.
    #[serde(skip)]
    pub cheapest_ipc_lost: Option<f64>,
    /// How each side takes its casualties, in words.
    pub play: Sides<String>,
    /// For a battle that is under way.
    pub leaving: Option<Leaving>,
}

#[derive(Debug, Serialize)]
pub struct Leaving {
    pub ipc_swing: f64,
}

impl Hints {
    /// Also plays the battle as it was asked, which may share work with the hints.
    pub fn with_play(question: &Question, budget: &Budget) -> Result<(Self, Play)> {
        let (play, kept) = play_and_keep_one(question, budget)?;
        let replay = Replay { question, play: &play, budget };
        let (cheapest, weakest) = (replay.losing_cheapest_first()?, replay.losing_weakest_first()?);
        let is_profit = headlines_profit(question, &play.tally);
        let figure = |tally| in_headline(question, tally, is_profit);
        let chance =
            |tally| Objective::in_headline(question).chance(Side::Attacker, question, tally);
        let hints = Self {
            captures_keeping_one: kept.as_ref().and_then(|kept| chance_to_capture(question, kept)),
            keeping_one: kept.as_ref().map(chance),
            losing_cheapest_first: cheapest.as_ref().map(figure),
            losing_weakest_first: weakest.as_ref().map(figure),
            cheapest_ipc_lost: cheapest.as_ref().map(|tally| tally.ipc_lost.attacker),
            play: Sides::from_fn(|side| in_words(&play.orders, side)),
            leaving: question.is_under_way().then(|| replay.leaving_now()).transpose()?,
        };
        Ok((hints, play))
    }
}

/// The battle as it was asked and, if its order keeps no land unit, with one kept.
fn play_and_keep_one(question: &Question, budget: &Budget) -> Result<(Play, Option<Tally>)> {
    let is_open = question.losses.iter().any(Losses::is_open);
    if is_open || question.has_best_play() || !keeping_one_matters(question) {
        let play = Play::new(question, Precision::EXACT, budget)?;
        let may_keep = !question.losses.attacker.is_open() || question.keep_land == Some(0);
        let keeping = Question { keep_land: Some(1), ..play.orders.clone() };
        let is_wanted = may_keep && !question.has_best_play() && keeping_one_matters(&play.orders);
        let replay = Replay { question, play: &play, budget };
        let kept = if is_wanted { replay.with(question, &keeping)? } else { None };
        return Ok((play, kept));
    }
    // Two typed orders share most of their work with the hint.
    let tallies = solver::solve_keeping_land(question, &[0, 1], Precision::EXACT, budget)?;
    let each = tallies.into_iter().map(|it| with_counter(question, it, Precision::EXACT, budget));
    let mut tallies = each.collect::<Result<Vec<_>, _>>()?;
    Ok((Play::as_typed(question, tallies.swap_remove(0)), tallies.pop()))
}

fn keeping_one_matters(question: &Question) -> bool {
    question.keep_land.unwrap_or(0) == 0 && question.is_reordered_by_keeping(1)
}

/// An attacker who plans to leave cares most for what it costs, unless some of its units cannot.
pub fn headlines_profit(question: &Question, tally: &Tally) -> bool {
    let is_a_strafe = tally.has_retreats && !question.may_withdraw() && question.counter.is_none();
    question.seeks_profit() || (is_a_strafe && question.aim().is_none())
}

/// The headline's figure for `tally`: a chance or, if it `is_profit`, IPC.
pub fn in_headline(question: &Question, tally: &Tally, is_profit: bool) -> f64 {
    match is_profit {
        true if question.seeks_profit() => tally.profit(question),
        true => tally.ipc_swing(),
        false => Objective::in_headline(question).chance(Side::Attacker, question, tally).value(),
    }
}

/// A battle that has been played, to be played again in other ways.
struct Replay<'a> {
    question: &'a Question,
    play: &'a Play,
    budget: &'a Budget,
}

impl Replay<'_> {
    /// With these fixed `orders`, and the counter-attack played as in `typed`.
    fn with(&self, typed: &Question, orders: &Question) -> Result<Option<Tally>> {
        let Self { play, budget, .. } = self;
        let may_be_the_same = !play.is_picked && typed.counter.is_none();
        if play.tally.steps > MOST_STEPS {
            return Ok(None);
        } else if may_be_the_same && orders.orders() == play.orders.orders() {
            return Ok(Some(play.tally.clone()));
        }
        let tally = solver::solve(orders, Precision::EXACT, budget)?;
        with_counter(typed, tally, Precision::EXACT, budget).map(Some)
    }

    /// `None` if other orders were typed for both sides.
    fn losing_cheapest_first(&self) -> Result<Option<Tally>> {
        let (question, losses) = (self.question, Sides::from_fn(|_| Losses::CHEAPEST));
        if question.losses != losses && !question.losses.iter().any(Losses::is_open) {
            return Ok(None);
        }
        let cheapest = Question { losses, cargo_losses: Losses::CHEAPEST, ..question.clone() };
        self.with(&cheapest, &cheapest)
    }

    /// `None` if the attacker was told how to play, or if this is no different from the cheapest first.
    fn losing_weakest_first(&self) -> Result<Option<Tally>> {
        let Self { question, play, .. } = self;
        let losing = |losses| {
            let mut orders = Question { keep_land: question.keep_land, ..play.orders.clone() };
            orders.losses.attacker = losses;
            orders
        };
        let is_wanted = question.losses.attacker == Losses::Good
            && play.tally.steps <= MOST_STEPS_FOR_WEAKEST
            && !question.has_best_play()
            && !headlines_profit(question, &play.tally)
            && losing(Losses::Weakest).orders() != losing(Losses::CHEAPEST).orders();
        if is_wanted { self.with(question, &losing(Losses::Weakest)) } else { Ok(None) }
    }

    /// The attacker leaves a battle that is under way. Landed units fight on.
    fn leaving_now(&self) -> Result<Leaving> {
        let mut leaving = Question { rounds: Some(0), retreat: None, ..self.play.orders.clone() };
        Side::BOTH.into_iter().for_each(|side| leaving.armies[side].waves.truncate(1));
        let tally = solver::solve(&leaving, Precision::EXACT, self.budget)?;
        Ok(Leaving { ipc_swing: tally.ipc_swing() })
    }
}
