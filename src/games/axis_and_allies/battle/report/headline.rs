//! The figure that a player most likely wants from this battle, and short ways to give the others.

use super::rules::{Side, Sides};
use super::solver::Combat;
use super::{Engagement, Objective, Odds, headlines_profit};
use crate::dice::Chance;
use crate::report::{Fact, Figure, fact};

/// A lesser outcome is in the answer once it is this likely. The details have them all.
pub const WORTH_MENTIONING: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Headline {
    /// The attacker's chance to reach its objective.
    Reaches(Objective, Chance),
    /// The profit, for that aim or for an attacker who plans to leave.
    Swing,
    NoFight,
    /// One side is all submarines, which leave before a shot is fired.
    Submerges,
}

impl Headline {
    pub fn new(odds: &Odds) -> Self {
        let (question, combat) = (&odds.battle, Combat::new(&odds.battle));
        let can_fight = |wave: Engagement| {
            combat.can_go_on(Sides::from_fn(|side| wave.summary(side)).each_ref())
        };
        let ends_in_submerging = odds.sides.iter().all(|side| side.ipc_lost == 0.0)
            && odds.tally.sum(|outcome| !outcome.is_submarines_left()) == 0.0;
        if odds.undecided.is_certain() && !Engagement::all(question).any(can_fight) {
            Self::NoFight
        } else if odds.undecided.is_certain() && ends_in_submerging {
            Self::Submerges
        } else if headlines_profit(question, &odds.tally) {
            Self::Swing
        } else {
            let objective = Objective::in_headline(question);
            Self::Reaches(objective, odds.chance_to(objective))
        }
    }

    pub fn fact(self, odds: &Odds) -> Fact {
        match (self, odds.profit()) {
            (Self::Reaches(objective, chance), _) => {
                fact!("{} {}", objective.in_words(Side::Attacker), Figure::WithOdds(chance))
            }
            (Self::Swing, profit) if profit == odds.ipc_swing => swing(profit),
            (Self::Swing, profit) => fact!("Attacker's profit: {} IPC", Figure::Gain(profit)),
            (Self::NoFight, _) => "No fight: neither side can hit the other".into(),
            (Self::Submerges, _) => "No fight: the submarines submerge".into(),
        }
    }

    pub fn chance(self) -> Option<Chance> {
        if let Self::Reaches(_, chance) = self { Some(chance) } else { None }
    }
}

/// "about 3".
pub fn units_kept(mean: f64) -> Fact {
    match mean {
        0.0 => "nothing".into(),
        ..0.05 => "almost nothing".into(),
        _ => fact!("about {}", Figure::Decimal(mean, usize::from(mean < 1.5))),
    }
}

pub fn swing(ipc_swing: f64) -> Fact {
    let gainer = if ipc_swing > 0.0 { Side::Attacker } else { Side::Defender };
    match ipc_swing.abs() {
        ..0.05 => "IPC swing: even".into(),
        swing => fact!("IPC swing: {} to the {}", Figure::Decimal(swing, 1), gainer.name()),
    }
}

/// Whether a reader could tell these chances apart.
pub fn differ(one: Chance, other: Chance) -> bool {
    one.to_string() != other.to_string()
}

pub fn exact_chance(value: f64) -> Chance {
    Chance::exact(value, 1.0 - value)
}

pub fn rough_chance(value: f64) -> Chance {
    Chance::uncertain(value, 1.0 - value)
}
