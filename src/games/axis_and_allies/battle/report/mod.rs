//! The answer to a battle, in words.

mod assumptions;
mod chart;
mod details;
mod lead;
mod unused;
mod working;

pub use chart::margin_in_words;
pub use working::working;

use self::lead::Lead;
use super::goal::Goal;
use super::odds::{Aftermath, Odds};
use super::question::Question;
use crate::dice::Chance;
use crate::games::sides::Side;
use crate::question::Standing;
use crate::report::{Report, bold, bold_percent, decimal, grouped, percent};

/// A lesser outcome is in the answer once it is this likely. The details have them all.
const WORTH_MENTIONING: f64 = 0.01;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let lead = Lead::new(question, odds);
    let losses = |side| losses(side, &odds.sides[side], lead);
    let lines = match lead {
        Lead::NoFight | Lead::Submerges => Vec::new(),
        Lead::Swing => {
            let to_the_end = Lead::to_the_end(question, odds).figure(question, odds, bold_percent);
            let outcomes =
                format!("{to_the_end} · retreats {}", bold_percent(odds.undecided_by.retreat));
            vec![losses(Side::Attacker), losses(Side::Defender), outcomes]
        }
        _ => vec![other_outcomes(odds, lead), losses(Side::Attacker), losses(Side::Defender)],
    };
    Report {
        lines,
        warnings: assumptions::warnings(question, odds),
        unused: unused::unused(question, odds),
        chart: Some(chart::chart(question, odds, lead)),
        footer: assumptions::footer(question, odds),
        details: details::details(question, odds),
        assumptions: assumptions::assumptions(question, odds),
        ..Report::new(lead.headline(question, odds))
    }
}

fn other_outcomes(odds: &Odds, lead: Lead) -> String {
    let is_apart =
        |one: Chance, other: Chance| (one.value() - other.value()).abs() >= WORTH_MENTIONING;
    let sinks =
        odds.sinks_every_ship.zip(odds.clears).filter(|(sinks, clears)| is_apart(*sinks, *clears));
    let stalemate = ("stalemate", odds.undecided_by.stalemate);
    let others = match (lead, sinks) {
        (Lead::Takes(takes), _) if is_apart(takes, odds.attacker_wins) => {
            vec![("attacker wins", odds.attacker_wins)]
        }
        (Lead::Goal(Goal::Clear), Some((sinks, _))) => vec![("every ship sunk", sinks), stalemate],
        (Lead::Goal(Goal::Clear), None) => vec![("both destroyed", odds.both_destroyed), stalemate],
        _ => vec![("both destroyed", odds.both_destroyed), ("undecided", odds.undecided)],
    };
    let others = others.into_iter().filter(|(_, chance)| chance.value() >= WORTH_MENTIONING);
    let others = others.map(|(label, chance)| format!(" · {label} {}", bold_percent(chance)));
    format!("Defender wins {}{}", bold_percent(odds.defender_wins), others.collect::<String>())
}

fn losses(side: Side, aftermath: &Aftermath, lead: Lead) -> String {
    let keeps = |stress: fn(String) -> String| match aftermath.survivors {
        0.0 => "nothing".to_owned(),
        ..0.05 => "almost nothing".to_owned(),
        mean => format!("about {}", stress(roughly(mean, 1.5))),
    };
    let lost = aftermath.ipc_lost;
    match lead {
        Lead::Swing => {
            format!("{side} loses {} IPC, keeps {}", bold(decimal(lost, 1)), keeps(|n| n))
        }
        _ => format!("{side} keeps {}, loses {} IPC", keeps(bold), roughly(lost, 10.0)),
    }
}

/// With a decimal only if it is under `small`.
fn roughly(mean: f64, small: f64) -> String {
    decimal(mean, usize::from(mean < small))
}

/// If two have the same chance, the cheaper army is the better.
pub fn standing(question: &Question, odds: &Odds, side: Side) -> Standing {
    let cost = question.rules().cost(&question.armies[side].units());
    let swing = if side == Side::Attacker { odds.ipc_swing } else { -odds.ipc_swing };
    let lost = |side: Side| roughly(odds.sides[side].ipc_lost, 10.0);
    let takes = match Lead::to_the_end(question, odds) {
        Lead::Takes(takes) if percent(takes) != percent(odds.attacker_wins) => Some(takes),
        _ => None,
    };
    let figures = [
        Some(format!("costs {} IPC", grouped(cost.into()))),
        takes.map(|takes| format!("taken {}", percent(takes))),
        Some(format!("swing {swing:+.1} (kills {}, loses {})", lost(side.enemy()), lost(side))),
    ];
    Standing {
        chance: Some(Goal::of(question).chance(side, question, &odds.tally)),
        score: -f64::from(cost),
        figures: figures.into_iter().flatten().collect(),
    }
}
