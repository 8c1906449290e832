//! [`roll`] finds who wins and what Might that costs, and [`fight`] what the winner then does.
//! [`plan`] plays several turns as one game, and [`turn_at_a_time`] those that are too big for that.

mod fight;
mod plan;
pub mod roll;
mod turn_at_a_time;
mod turns;

pub use fight::{Fight, Played, Shortcuts};
pub use turns::Turn;

use super::question::{Aim, Question};
use super::rules::{self, Place, Side, Sides};
use crate::budget::{Budget, Overrun};
use crate::games::middle_earth::solver::{
    Assault, Exchange, Harm, Order, Strikes, Value, if_it_fits,
};

/// The best play that fits: a plan with chosen targets, a plan in a fixed order, or a turn at a time.
pub fn play(question: &Question, budget: &Budget) -> Result<Played, Overrun> {
    let planned = |order| if_it_fits(plan::solve(question, order, budget));
    if question.turns == 1 {
        return Played::once(question, Order::Chosen, question.aim, budget);
    } else if let Some(played) = planned(Order::Chosen)? {
        return Ok(played);
    }
    let fighters = question.fighters();
    let fight = Fight::new(&fighters);
    let has_choices = Sides::from_fn(|side: Side| {
        let front = || fighters[side.enemy()].iter().filter(|it| it.place == Place::Front);
        let differ = front().zip(front().skip(1)).any(|(one, next)| one != next);
        differ || fight.assaults[side].as_ref().is_some_and(|it| it.order_can_matter())
    });
    let plan = if has_choices.good || has_choices.evil { planned(Order::Fixed)? } else { None };
    let mut played = plan.map_or_else(|| turn_at_a_time::solve(question, budget), Ok)?;
    for side in Side::BOTH {
        played.shortcuts[side].fixed_order = has_choices[side];
    }
    Ok(played)
}
