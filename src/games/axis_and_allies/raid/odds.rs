//! The figures of an answer.

use serde::Serialize;

use super::question::Question;
use super::solver::{self, Tally};
use crate::dice::Distribution;
use crate::games::axis_and_allies::rules::Unit;
use crate::games::sides::Sides;

#[derive(Debug, Serialize)]
pub struct Odds {
    /// The mean.
    pub damage: f64,
    /// Of 0, 1, 2... damage.
    pub chances: Distribution,
    #[serde(flatten)]
    pub sides: Sides<Losses>,
    /// The damage and the defender's planes, less the attacker's.
    pub ipc_swing: f64,
    /// The same if the interceptors stay on the ground. Only where there are some.
    pub ipc_swing_unopposed: Option<f64>,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Debug, Serialize)]
pub struct Losses {
    /// In planes.
    pub ipc_lost: f64,
}

pub fn swing(tally: &Tally) -> f64 {
    tally.damage.mean() + tally.ipc_lost.defender - tally.ipc_lost.attacker
}

impl Odds {
    pub fn solve(question: &Question) -> Self {
        let tally = solver::solve(question);
        let unopposed = question.air_battle().map(|_| {
            let mut grounded = question.clone();
            grounded.armies.defender.waves[0].units[Unit::Fighter] = 0;
            swing(&solver::solve(&grounded))
        });
        Self {
            damage: tally.damage.mean(),
            chances: tally.damage.clone(),
            sides: Sides::from_fn(|side| Losses { ipc_lost: tally.ipc_lost[side] }),
            ipc_swing: swing(&tally),
            ipc_swing_unopposed: unopposed,
            tally,
        }
    }
}
