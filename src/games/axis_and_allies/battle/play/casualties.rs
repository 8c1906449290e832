//! How each side takes its casualties. Every question is played here.
//!
//! A side with a typed order follows it. Any other is given the best order that a short search
//! finds, or picks as the dice fall where the battle is small and that makes a difference.

use super::rules::{Domain, Losses, Side, Unit};
use super::solver::{self, Effort, Precision, Result, Tally};
use super::{Question, orders};
use crate::budget::Budget;

/// In points. A pick spends any unit for the least gain, so an order is better unless it is this far off.
const WORTH_PICKING: f64 = 0.1;

/// A battle with nothing left to buy, played as well as it was told to be.
pub struct Play {
    pub tally: Tally,
    /// The battle with a fixed order for each side: what was played, or near to it if a side picked.
    pub orders: Question,
    /// Whether a side picked its casualties as the dice fell.
    pub is_picked: bool,
    /// False if `best` was asked for, and was too large to solve.
    pub is_proved: bool,
}

impl Play {
    pub fn new(battle: &Question, precision: Precision, budget: &Budget) -> Result<Self> {
        let play = match battle.has_picker() {
            true => Self::best(battle, precision, budget)?,
            false => Self::good(battle, precision, budget)?,
        };
        Ok(Self { tally: with_counter(battle, play.tally, precision, budget)?, ..play })
    }

    /// A quick guide to what [`Self::new`] would give, in which each side loses its weakest first.
    pub fn guess(battle: &Question, budget: &Budget) -> Result<Tally> {
        let tally = solver::solve(&orders::weakest(battle), Precision::ROUGH, budget)?;
        with_counter(battle, tally, Precision::ROUGH, budget)
    }

    /// Whether good play takes far more work here than one solve.
    pub fn takes_a_search(battle: &Question) -> bool {
        battle.losses.iter().any(|losses| *losses == Losses::Good) && !orders::is_plain(battle)
    }

    fn in_order(orders: Question, precision: Precision, budget: &Budget) -> Result<Self> {
        Ok(Self::as_typed(&orders, solver::solve(&orders, precision, budget)?))
    }

    pub fn as_typed(battle: &Question, tally: Tally) -> Self {
        Self { tally, orders: battle.clone(), is_picked: false, is_proved: true }
    }

    /// Treats `best` as if nothing had been typed.
    fn good(battle: &Question, precision: Precision, budget: &Budget) -> Result<Self> {
        let play = Self::in_order(orders::good(battle, budget)?, precision, budget)?;
        let may_pick = |side: Side| orders::is_free(battle, side) && !orders::is_plain(battle);
        if !Side::BOTH.into_iter().any(may_pick) {
            return Ok(play);
        }
        let effort =
            if is_subtle(battle, &play.tally) { Effort::GOOD_IF_SUBTLE } else { Effort::GOOD };
        let game = solver::solve_game(&picking(&play.orders, may_pick), effort, budget)?;
        let gap = |tally: &Tally| (tally.aim_value(battle) - play.tally.aim_value(battle)).abs();
        Ok(match game.filter(|tally| gap(tally) > WORTH_PICKING * orders::point(battle)) {
            Some(tally) => Self { tally, is_picked: true, ..play },
            None => play,
        })
    }

    /// The other side plays just as it would against good play, so `best` can only gain.
    fn best(battle: &Question, precision: Precision, budget: &Budget) -> Result<Self> {
        let good = Self::good(battle, precision, budget)?;
        let picks = |side| battle.picks(side) || (good.is_picked && orders::is_free(battle, side));
        let game = picking(&good.orders, picks);
        if let Some(tally) = solver::solve_game(&game, Effort::best(battle), budget)? {
            return Ok(Self { tally, is_picked: true, ..good });
        }
        let pickers = Vec::from_iter(Side::BOTH.into_iter().filter(|side| battle.picks(*side)));
        if pickers.len() > 1 || good.is_picked {
            return Ok(Self { is_proved: false, ..good });
        }
        let play =
            Self::in_order(orders::improve(good.orders, &pickers, budget)?, precision, budget)?;
        Ok(Self { is_proved: false, ..play })
    }
}

/// Plays the counter-attack against every force that may have won, all at once. `battle` has its
/// orders of loss as they were typed.
pub fn with_counter(
    battle: &Question,
    mut tally: Tally,
    precision: Precision,
    budget: &Budget,
) -> Result<Tally> {
    let won: f64 = tally.occupiers.values().sum();
    let Some(mut counter) = battle.counter_attack().filter(|_| won > 0.0) else { return Ok(tally) };
    counter.occupiers =
        tally.occupiers.iter().map(|(force, chance)| (*force, chance / won)).collect();
    let cost = |units| f64::from(battle.rules().cost(&units));
    let there: f64 =
        counter.occupiers.iter().map(|(force, chance)| chance * cost(force.units)).sum();
    let absent = cost(counter.fighting_units(Side::Defender)) - there;

    let mut fought = Play::new(&counter, precision, budget)?.tally;
    fought.ipc_lost.defender = (fought.ipc_lost.defender - absent).max(0.0);
    tally.steps += fought.steps;
    tally.counter = Some(Box::new(fought));
    Ok(tally)
}

/// Whether the outcome is in doubt, and planes' hits could be soaked up by submarines. When to give
/// up the destroyers that allow that depends on the dice, which no fixed order can follow.
fn is_subtle(battle: &Question, tally: &Tally) -> bool {
    let has_the_choice = |side: Side| {
        let (own, enemy) = (battle.units_at_risk(side), battle.units_at_risk(side.enemy()));
        own[Unit::Destroyer] > 0 && own.count(Domain::Air) > 0 && enemy[Unit::Submarine] > 2
    };
    battle.rules().planes_need_a_destroyer
        && (0.05..0.95).contains(&tally.aim_value(battle))
        && Side::BOTH.into_iter().any(has_the_choice)
}

fn picking(orders: &Question, picks: impl Fn(Side) -> bool) -> Question {
    let mut game = orders.clone();
    for side in Side::BOTH.into_iter().filter(|side| picks(*side)) {
        (game.losses[side], game.spares_carriers[side]) = (Losses::Best, false);
    }
    game
}
