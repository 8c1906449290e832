//! From a volley to its figures.

use serde::Serialize;

use super::question::Question;
use super::solver;
use crate::budget::{Budget, Overrun};
use crate::dice::{Chance, Distribution};
use crate::games::middle_earth::not_counted;
use crate::games::middle_earth::rules::Role;
use crate::games::middle_earth::solver::{Assault, Harm, Order, if_it_fits};

#[derive(Debug, Serialize)]
pub struct Odds {
    pub shots: u32,
    /// Those that reach a target.
    pub hits: f64,
    pub wounds: f64,
    pub kills: f64,
    pub kills_any: Chance,
    pub kills_all: Chance,
    /// The chance of taking at least one Wound off, after Fate.
    pub hurts: Chance,
    pub killed: Distribution,
    pub friends_hit: f64,
    pub mounts_hit: f64,
    pub might_spent: f64,
    pub might_on_fate: f64,
    /// The most that any model may spend, if the volley was too big to solve freely.
    pub might_limit: Option<u8>,
    not_counted: Vec<String>,
    #[serde(skip)]
    pub assault: Assault,
}

pub fn solve(question: &Question, budget: &Budget) -> Result<Odds, Overrun> {
    let assault = solver::assault(&question.shooters, &question.targets, question.edition);
    let might_limit = assault.limit_on_might(|_| 1);
    let mut harm = Harm::default();
    let volley = [(assault.clone().spending_at_most(might_limit.unwrap_or(u8::MAX)), 1.0)];
    if_it_fits(harm.add(&volley, Order::Fixed, false, budget))?;
    harm.slain.resize(question.target_count() + 1, 0.0);
    let killed = Distribution::new(harm.slain);
    Ok(Odds {
        shots: assault.strikers.iter().map(|striker| u32::from(striker.strikes)).sum(),
        hits: harm.hits,
        wounds: harm.wounds,
        kills: killed.mean(),
        kills_any: killed.at_least(1),
        kills_all: killed.at_least(question.target_count()),
        hurts: Chance::exact(harm.by_hurt[1], harm.by_hurt[0]),
        killed,
        friends_hit: harm.friends_hit,
        mounts_hit: harm.mounts_hit,
        might_spent: harm.strikers_might,
        might_on_fate: harm.victims_might,
        might_limit,
        not_counted: not_counted::names(&[
            (&question.shooters, Role::Shooter),
            (&question.targets, Role::Target),
        ]),
        assault,
    })
}
