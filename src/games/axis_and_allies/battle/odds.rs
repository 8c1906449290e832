//! The figures of an answer.

use serde::Serialize;

use super::goal::Goal;
use super::question::Question;
use super::solver;
use super::solver::Tally;
use super::solver::certainty::{
    Sum, chance_of, chance_to_capture, chance_to_clear, chance_to_sink_every_ship,
};
use super::solver::combat::Outcome;
use super::solver::metapower::MetaPower;
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution, ROUNDING};
use crate::games::axis_and_allies::rules::{Order, Stack, Unit};
use crate::games::sides::{Side, Sides};

/// The likely range leaves out this much at each end.
const UNLIKELY: f64 = 0.1;

#[derive(Debug, Serialize)]
pub struct Odds {
    pub attacker_wins: Chance,
    pub defender_wins: Chance,
    pub both_destroyed: Chance,
    pub undecided: Chance,
    pub undecided_by: Undecided,
    pub captures: Option<Chance>,
    /// Only where no land unit is kept, and keeping one would change the order of loss.
    pub captures_keeping_one: Option<Chance>,
    /// These two are for battles at sea.
    pub clears: Option<Chance>,
    pub sinks_every_ship: Option<Chance>,
    #[serde(flatten)]
    pub sides: Sides<Aftermath>,
    /// What the defender loses less what the attacker does.
    pub ipc_swing: f64,
    pub metapower: MetaPower,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Debug, Serialize)]
pub struct Undecided {
    pub retreat: Chance,
    pub stalemate: Chance,
    pub only_submarines_left: Chance,
}

/// What the battle leaves of one side.
#[derive(Debug, Serialize)]
pub struct Aftermath {
    pub survivors: f64,
    pub median_survivors: usize,
    pub likely_survivors: [usize; 2],
    /// Of the results in which anything survives.
    pub likeliest_survivors: Option<Stack>,
    pub ipc_lost: f64,
}

impl Odds {
    pub fn solve(question: &Question, budget: &Budget) -> Result<Self, Overrun> {
        let orders = [Some(question.order(Side::Attacker)), order_keeping_one(question)];
        let orders: Vec<_> = orders.into_iter().flatten().collect();
        let mut tallies = solver::solve(question, &orders, budget)?;
        let keeping_one = tallies.get(1).and_then(|tally| chance_to_capture(question, tally));
        let tally = tallies.swap_remove(0);
        let exactly = |wanted| chance_of(question, &tally, |outcome| outcome == wanted);
        Ok(Self {
            attacker_wins: exactly(Outcome::AttackerWins),
            defender_wins: exactly(Outcome::DefenderWins),
            both_destroyed: exactly(Outcome::BothDestroyed),
            undecided: chance_of(question, &tally, Outcome::is_undecided),
            undecided_by: Undecided {
                retreat: exactly(Outcome::Retreat),
                stalemate: exactly(Outcome::Stalemate),
                only_submarines_left: chance_of(question, &tally, Outcome::is_submarines_left),
            },
            captures: chance_to_capture(question, &tally),
            captures_keeping_one: keeping_one,
            clears: chance_to_clear(question, &tally),
            sinks_every_ship: chance_to_sink_every_ship(question, &tally),
            sides: Sides::from_fn(|side| Aftermath::new(&tally, side)),
            ipc_swing: tally.ipc_lost.defender - tally.ipc_lost.attacker,
            metapower: MetaPower::new(question),
            tally,
        })
    }

    /// Each margin, which is the attacker's survivors minus the defender's, with its chance.
    pub fn margins(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        (self.tally.lowest_margin..).zip(self.tally.margins.iter().copied())
    }

    pub fn median_margin(&self) -> i64 {
        self.tally.lowest_margin + Distribution::new(self.tally.margins.clone()).median() as i64
    }

    /// The chance of a margin that passes `test`.
    pub fn chance_of_margin(&self, test: impl Fn(i64) -> bool) -> Chance {
        let sum = |wanted: bool| {
            let mut passing = self.margins().filter(|(margin, _)| test(*margin) == wanted);
            Sum {
                chance: passing.clone().map(|(_, chance)| chance).sum(),
                is_ruled_out: passing.next().is_none(),
            }
        };
        sum(true).against(sum(false), &self.tally)
    }
}

/// The chance of one side's goal, with no work spent on anything else.
pub fn chance_of_goal(question: &Question, side: Side, budget: &Budget) -> Result<Chance, Overrun> {
    let tallies = solver::solve(question, &[question.order(Side::Attacker)], budget)?;
    Ok(Goal::of(question).chance(side, question, &tallies[0]))
}

fn order_keeping_one(question: &Question) -> Option<Order> {
    let order = question.order(Side::Attacker).keeping_land(1);
    let matters = question.waves().iter().any(|wave| order.keeping_matters(&wave.units));
    (matters && question.keep_land.unwrap_or(0) == 0).then_some(order)
}

/// The land unit that keeping one would keep, if it is the same in every wave.
pub fn unit_kept(question: &Question) -> Option<Unit> {
    let order = order_keeping_one(question)?;
    let mut kept = question.waves().iter().flat_map(|wave| order.kept(&wave.units).iter());
    let (first, _) = kept.next()?;
    kept.all(|(unit, _)| unit == first).then_some(first)
}

impl Aftermath {
    fn new(tally: &Tally, side: Side) -> Self {
        let mut by_count = vec![0.0; tally.margins.len()];
        let mut likeliest = (None, 0.0);
        for (stack, &chance) in &tally.survivors[side] {
            by_count[usize::from(stack.total())] += chance;
            if !stack.is_empty() && chance > likeliest.1 * (1.0 + ROUNDING) {
                likeliest = (Some(*stack), chance);
            }
        }
        let by_count = Distribution::new(by_count);
        Self {
            survivors: by_count.mean(),
            median_survivors: by_count.median(),
            likely_survivors: [UNLIKELY, 1.0 - UNLIKELY].map(|share| by_count.quantile(share)),
            likeliest_survivors: likeliest.0,
            ipc_lost: tally.ipc_lost[side],
        }
    }
}
