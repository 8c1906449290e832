//! What a player means by winning this battle.

use crate::dice::Chance;
use crate::games::axis_and_allies::battle::odds::Odds;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::solver::certainty::{Sum, chance_of};
use crate::games::axis_and_allies::battle::solver::combat::{Combat, Outcome};
use crate::games::axis_and_allies::rules::{Domain, Muster};
use crate::games::sides::{Side, Sides};
use crate::report::{percent, percent_with_odds};

/// A lesser kind of victory counts once it is this likely.
const WORTH_MENTIONING: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    Wins,
    /// The defender's submarines may be out of reach.
    LeavesOnlySubmarines,
    /// The defender's planes are out of reach.
    SinksEveryShip,
    NoFight,
    /// One side is all submarines, which leave before a shot is fired.
    Submerges,
}

impl Lead {
    pub fn new(question: &Question, odds: &Odds) -> Self {
        let combat = Combat::new(question);
        let muster = |side, wave| Muster::new(question.force(wave), combat.rules, side);
        let defender = muster(Side::Defender, &question.armies.defender.waves[0]);
        let attackers = || question.waves().iter().map(|wave| muster(Side::Attacker, wave));
        let escapes = odds.tally.sum(|outcome| outcome == Outcome::DefendingSubmarinesLeft);
        let has_ships = defender.in_the_fight() > defender.planes.units;
        if odds.undecided.is_certain()
            && attackers().all(|attacker| {
                !combat.can_go_on(Sides { attacker: &attacker, defender: &defender })
            })
        {
            Self::NoFight
        } else if odds.undecided.is_certain() && ends_in_submerging(odds) {
            Self::Submerges
        } else if has_ships
            && defender.planes.units > 0
            && attackers().all(|attacker| {
                Combat::dice_against_planes(&attacker).is_empty() && !attacker.dice().is_empty()
            })
        {
            Self::SinksEveryShip
        } else if defender.in_the_fight() > defender.submarines.units
            && escapes > WORTH_MENTIONING.min(odds.attacker_wins.value())
        {
            Self::LeavesOnlySubmarines
        } else {
            Self::Wins
        }
    }

    /// Submarines may sink the ships and be left facing planes, which the headline does not count.
    pub fn aside(self, question: &Question, odds: &Odds) -> Option<String> {
        let has_ships = question.fighting_units(Side::Defender).count(Domain::Sea) > 0;
        let chance = sinks_every_ship(odds);
        let is_news = chance.value() - odds.attacker_wins.value() >= WORTH_MENTIONING;
        (self != Self::SinksEveryShip && has_ships && is_news)
            .then(|| format!("Attacker sinks every ship {}", percent(chance)))
    }

    pub fn headline(self, question: &Question, odds: &Odds) -> String {
        let (words, chance) = match self {
            Self::NoFight => return "No fight: neither side can hit the other".to_owned(),
            Self::Submerges => return "No fight: the submarines submerge".to_owned(),
            Self::Wins => ("wins", odds.attacker_wins),
            Self::LeavesOnlySubmarines => {
                let clears = |outcome| {
                    matches!(outcome, Outcome::AttackerWins | Outcome::DefendingSubmarinesLeft)
                };
                let words = if odds.attacker_wins.is_impossible() {
                    "destroys all but the submarines"
                } else {
                    "wins or leaves only submarines"
                };
                (words, chance_of(question, &odds.tally, clears))
            }
            Self::SinksEveryShip => ("sinks every ship", sinks_every_ship(odds)),
        };
        format!("Attacker {words} {}", percent_with_odds(chance))
    }
}

fn ends_in_submerging(odds: &Odds) -> bool {
    let only_submarines = |outcome| {
        matches!(outcome, Outcome::DefendingSubmarinesLeft | Outcome::AttackingSubmarinesLeft)
    };
    let is_bloodless = odds.sides.attacker.ipc_lost + odds.sides.defender.ipc_lost == 0.0;
    is_bloodless && odds.tally.sum(|outcome| !only_submarines(outcome)) == 0.0
}

fn sinks_every_ship(odds: &Odds) -> Chance {
    let sum = |chance| Sum { chance, is_ruled_out: false };
    let sinks = odds.tally.sinks_every_ship;
    sum(sinks.happens).against(sum(sinks.fails), &odds.tally)
}
