//! The figures of an answer.

use serde::Serialize;

use super::{Question, Tally, solver};
use crate::dice::Distribution;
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
    /// The same if they all go up. The other figures are for whichever serves the defender.
    pub ipc_swing_opposed: Option<f64>,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Debug, Serialize)]
pub struct Losses {
    /// In planes.
    pub ipc_lost: f64,
}

fn swing(tally: &Tally) -> f64 {
    tally.damage.mean() + tally.ipc_lost.defender - tally.ipc_lost.attacker
}

impl Odds {
    pub fn solve(question: &Question) -> Self {
        let mut tally = solver::solve(question);
        let (opposed, mut unopposed) = (question.air_battle().map(|_| swing(&tally)), None);
        if opposed.is_some() {
            let grounded = solver::solve(&question.grounded());
            unopposed = Some(swing(&grounded));
            if unopposed < opposed {
                tally = grounded;
            }
        }
        Self {
            damage: tally.damage.mean(),
            chances: tally.damage.clone(),
            sides: Sides::from_fn(|side| Losses { ipc_lost: tally.ipc_lost[side] }),
            ipc_swing: swing(&tally),
            ipc_swing_unopposed: unopposed,
            ipc_swing_opposed: opposed,
            tally,
        }
    }

    /// Whether the defender has fighters, and does better to keep them on the ground.
    pub fn stays_grounded(&self) -> bool {
        self.ipc_swing_unopposed < self.ipc_swing_opposed
    }
}
