//! Which solver a fight is given to.

use rustc_hash::FxHashMap;

use super::roll::Ending;
use super::turns::Turn;
use super::{Fight, FirstTurn, plan, turn_at_a_time};
use crate::budget::{Budget, Overrun};
use crate::games::middle_earth::duel::question::Aim;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Place, Side, Sides};
use crate::games::middle_earth::solver::{Order, Worth, if_it_fits};

pub struct Played {
    pub first_turn: FirstTurn,
    /// `None` for one turn.
    pub turns: Option<Vec<Turn>>,
    /// What each ending of the first duel roll is worth, if later turns were planned for.
    pub stakes: FxHashMap<Ending, Worth>,
    pub turn_at_a_time: bool,
}

/// The best play that fits: a plan with chosen targets, a plan in a fixed order, or a turn at a time.
pub fn play(question: &Question, budget: &Budget) -> Result<Played, Overrun> {
    let (fighters, seeks_any_kill) = (question.fighters(), question.aim == Aim::Kill);
    let stakes = FxHashMap::default();
    if question.turns == 1 {
        let first_turn = FirstTurn::solve(&fighters, Order::Chosen, seeks_any_kill, budget)?;
        return Ok(Played { first_turn, turns: None, stakes, turn_at_a_time: false });
    }
    let fight = Fight::new(&fighters);
    let has_choices = Sides::from_fn(|side: Side| {
        let front = || fighters[side.enemy()].iter().filter(|it| it.place == Place::Front);
        let differ = front().zip(front().skip(1)).any(|(one, next)| one != next);
        differ || fight.assaults[side].as_ref().is_some_and(|it| it.order_can_matter())
    });
    let in_fixed_order = |mut first_turn: FirstTurn| {
        Side::BOTH
            .into_iter()
            .for_each(|it| first_turn.shortcuts[it].fixed_order = has_choices[it]);
        first_turn
    };
    let planned = |order| if_it_fits(plan::solve(question, order, budget));
    let mut plan = planned(Order::Chosen)?;
    if plan.is_none() && has_choices != Sides::default() {
        plan = planned(Order::Fixed)?
            .map(|it| plan::Plan { first_turn: in_fixed_order(it.first_turn), ..it });
    }
    if let Some(plan::Plan { first_turn, turns, stakes }) = plan {
        return Ok(Played { first_turn, turns: Some(turns), stakes, turn_at_a_time: false });
    }
    let first_turn = in_fixed_order(FirstTurn::solve(&fighters, Order::Fixed, false, budget)?);
    let limits = Sides::from_fn(|side| first_turn.shortcuts[side].might_limit);
    let turns = Some(turn_at_a_time::solve(question, limits, budget)?);
    let turn_at_a_time = Side::BOTH.into_iter().any(|side| question.has_might(side));
    Ok(Played { first_turn, turns, stakes, turn_at_a_time })
}
