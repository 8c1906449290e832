//! What a player most likely wants to know about this battle.

use super::{Aim, Engagement, Objective, Odds, Question, is_led_by_profit, swing};
use crate::dice::Chance;
use crate::games::axis_and_allies::battle::solver::{Combat, Outcome};
use crate::games::sides::{Side, Sides};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Headline {
    /// The attacker has land units, and this is their chance to take the territory.
    Takes(Chance),
    Objective(Objective),
    /// The profit, for that aim or for an attacker who plans to leave.
    Swing,
    NoFight,
    /// One side is all submarines, which leave before a shot is fired.
    Submerges,
}

impl Headline {
    pub fn new(question: &Question, odds: &Odds) -> Self {
        let combat = Combat::new(question);
        let can_fight = |wave: Engagement| {
            let [attacker, defender] = &Side::BOTH.map(|side| wave.summary(side));
            combat.can_go_on(Sides { attacker, defender })
        };
        if odds.undecided.is_certain() && !Engagement::all(question).any(can_fight) {
            Self::NoFight
        } else if odds.undecided.is_certain() && ends_in_submerging(odds) {
            Self::Submerges
        } else if is_led_by_profit(question, &odds.tally) {
            Self::Swing
        } else {
            Self::to_the_end(question, odds)
        }
    }

    /// What the lead would be if the attacker did not retreat.
    pub fn to_the_end(question: &Question, odds: &Odds) -> Self {
        let objective = Objective::in_title(question);
        odds.captures
            .filter(|_| objective == Objective::Take)
            .map_or(Self::Objective(objective), Self::Takes)
    }

    /// The lead in words, with `show` for its chance.
    pub fn figure(self, question: &Question, odds: &Odds, show: fn(Chance) -> String) -> String {
        match self {
            Self::Takes(chance) => format!("Attacker takes it {}", show(chance)),
            Self::Objective(objective) => {
                let chance = objective.chance(Side::Attacker, question, &odds.tally);
                format!("{} {}", objective.in_words(Side::Attacker), show(chance))
            }
            Self::Swing => {
                match odds.aim.filter(|aim| aim.name == Aim::Profit && aim.value != odds.ipc_swing)
                {
                    Some(aim) => format!("Attacker's profit: {:+.1} IPC", aim.value),
                    None => swing(odds.ipc_swing),
                }
            }
            Self::NoFight => "No fight: neither side can hit the other".to_owned(),
            Self::Submerges => "No fight: the submarines submerge".to_owned(),
        }
    }

    /// The title's chance, unless it gives something else.
    pub fn chance(self, question: &Question, odds: &Odds) -> Option<Chance> {
        match self {
            Self::Takes(chance) => Some(chance),
            Self::Objective(objective) => {
                Some(objective.chance(Side::Attacker, question, &odds.tally))
            }
            Self::Swing | Self::NoFight | Self::Submerges => None,
        }
    }
}

fn ends_in_submerging(odds: &Odds) -> bool {
    let has_no_losses = odds.sides.attacker.ipc_lost + odds.sides.defender.ipc_lost == 0.0;
    has_no_losses && odds.tally.sum(|outcome| !Outcome::is_submarines_left(outcome)) == 0.0
}
