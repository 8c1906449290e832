//! The answer to a battle, in words.

mod advice;
mod assumptions;
mod chart;
mod details;
mod figures;
mod headline;
mod idle_options;
mod stages;
mod unused;
mod working;

pub use chart::margin_in_words;
pub use working::{score, working};

use self::figures::{WORTH_MENTIONING, exchange, ipc, swing, units_kept};
use self::headline::Headline;
use self::idle_options::{
    idle_keep_land, idle_low_luck, idle_options, idle_retreat, idle_retreat_at, idle_rounds,
    idle_territory, submerges,
};
use self::stages::{scramble_figure, scramble_label, scramble_measure};
use self::unused::effects;
use super::{
    Aftermath, Aim, Aimed, COUNTER, CounterAttack, Engagement, KEEP_LAND, LOSSES, Objective, Odds,
    Question, RETREAT, RETREAT_AT, ROUNDS, Retreat, SUBMERGE, Scrambles, TERRITORY, in_title,
    is_led_by_profit, side_of, unit_kept,
};
use crate::dice::Chance;
use crate::games::sides::Side;
use crate::notation::Parameter;
use crate::question::Score;
use crate::report::{Report, bold, bold_percent, decimal, grouped, percent, percent_with_odds};

const MOST_LINES: usize = 4;

/// `question` has among its units whatever the `buyer` bought.
pub fn report(buyer: Option<Side>, question: &Question, odds: &Odds) -> Report {
    let lead = Headline::new(question, odds);
    let losses = |side| losses(side, &odds.sides[side], lead);
    let outcomes = match lead {
        Headline::Swing => {
            let to_the_end =
                Headline::to_the_end(question, odds).figure(question, odds, bold_percent);
            match odds.tally.has_retreats {
                true => {
                    format!("{to_the_end} · retreats {}", bold_percent(odds.undecided_by.retreat))
                }
                false => to_the_end,
            }
        }
        Headline::Takes(takes) if odds.tally.has_retreats && question.may_withdraw() => {
            format!(
                "Defender keeps it {} · the landed units fight on",
                bold_percent(takes.complement())
            )
        }
        _ => other_outcomes(odds, lead),
    };
    let stages = stages::lines(question, odds, lead);
    let advice = advice::lines(question, odds, lead);
    let mut lines = match lead {
        Headline::NoFight | Headline::Submerges => Vec::new(),
        _ if !stages.is_empty() => [advice, stages].concat(),
        _ if advice.len() > 1 => {
            let lost = |side: Side| bold(ipc(odds.sides[side].ipc_lost));
            let losses = format!(
                "Attacker loses {} IPC, defender {}",
                lost(Side::Attacker),
                lost(Side::Defender)
            );
            [advice, vec![outcomes, losses]].concat()
        }
        Headline::Swing => {
            [advice, vec![losses(Side::Attacker), losses(Side::Defender), outcomes]].concat()
        }
        _ => [advice, vec![outcomes, losses(Side::Attacker), losses(Side::Defender)]].concat(),
    };
    if lines.len() < MOST_LINES {
        lines.extend(stages::waves(odds));
    }
    let purchase = match buyer.zip(odds.bought) {
        None => String::new(),
        Some((_, bought)) if bought.is_empty() => "Buy nothing: ".to_owned(),
        Some((Side::Attacker, bought)) => format!("Buy {}: ", bought.in_short()),
        Some((Side::Defender, bought)) => format!("Defend with {} more: ", bought.in_short()),
    };
    let warnings = assumptions::warnings(question, odds);
    Report {
        chart: Some(chart::chart(question, odds, lead, lines.len() + warnings.len())),
        lines,
        warnings,
        unused: unused::unused(question, odds),
        footer: assumptions::footer(question, odds),
        details: details::details(question, odds),
        assumptions: assumptions::assumptions(question, odds),
        offers_best_play: buyer.is_none() && advice::offers_best_play(question, odds, lead),
        ..Report::new(purchase + &lead.figure(question, odds, percent_with_odds))
    }
}

fn other_outcomes(odds: &Odds, lead: Headline) -> String {
    let is_apart =
        |one: Chance, other: Chance| (one.value() - other.value()).abs() >= WORTH_MENTIONING;
    let sinks =
        odds.sinks_every_ship.zip(odds.clears).filter(|(sinks, clears)| is_apart(*sinks, *clears));
    let stalemate = ("stalemate", odds.undecided_by.stalemate);
    let others = match (lead, sinks) {
        (Headline::Takes(takes), _) if is_apart(takes, odds.attacker_wins) => {
            vec![("attacker wins", odds.attacker_wins)]
        }
        (Headline::Objective(Objective::Clear), _) if odds.tally.has_retreats => {
            vec![("retreats", odds.undecided_by.retreat)]
        }
        (Headline::Objective(Objective::Clear), Some((sinks, _))) => {
            vec![("every ship sunk", sinks), stalemate]
        }
        (Headline::Objective(Objective::Clear), None) => {
            vec![("both destroyed", odds.both_destroyed), stalemate]
        }
        _ => vec![("both destroyed", odds.both_destroyed), ("undecided", odds.undecided)],
    };
    let others = others.into_iter().filter(|(_, chance)| chance.value() >= WORTH_MENTIONING);
    let others = others.map(|(label, chance)| format!(" · {label} {}", bold_percent(chance)));
    format!("Defender wins {}{}", bold_percent(odds.defender_wins), others.collect::<String>())
}

fn losses(side: Side, aftermath: &Aftermath, lead: Headline) -> String {
    let keeps = |stress| units_kept(aftermath.survivors, stress);
    let lost = aftermath.ipc_lost;
    match lead {
        Headline::Swing => {
            format!("{side} loses {} IPC, keeps {}", bold(decimal(lost, 1)), keeps(|n| n))
        }
        _ => format!("{side} keeps {}, loses {} IPC", keeps(bold), ipc(lost)),
    }
}

/// If two have the same chance, the cheaper army is the better.
pub fn standing(question: &Question, odds: &Odds, line: &Parameter) -> Score {
    let (side, objective) = (side_of(line), Objective::of_line(question, line));
    let chance = objective.chance(side, question, &odds.tally);
    if let Some(counter) = question.counter.as_ref().filter(|_| *line == COUNTER) {
        let cost = question.rules().cost(&counter.units());
        let figures = vec![format!("costs {} IPC", grouped(cost.into()))];
        return Score::new(Some(chance), -f64::from(cost), figures);
    }
    let cost = question.rules().cost(&question.armies[side].all_units());
    let swing = if side == Side::Attacker { odds.ipc_swing } else { -odds.ipc_swing };
    let lost = |side: Side| ipc(odds.sides[side].ipc_lost);
    let profit = odds.aim.filter(|aim| aim.name == Aim::Profit);
    let profit = profit.map(|aim| if side == Side::Attacker { aim.value } else { -aim.value });
    let judged = percent(objective.chance(Side::Attacker, question, &odds.tally));
    let takes = odds.captures.filter(|takes| {
        matches!(Objective::in_title(question), Objective::Take | Objective::Hold)
            && (profit.is_some() || percent(*takes) != judged)
    });
    let figures = [
        profit.map(|profit| format!("profit {profit:+.1} IPC")),
        Some(format!("costs {} IPC", grouped(cost.into()))),
        takes.map(|takes| format!("taken {}", percent(takes))),
        odds.holds
            .filter(|_| objective != Objective::Hold)
            .map(|holds| format!("held {}", percent(holds))),
        Some(match profit {
            Some(_) => format!("kills {}, loses {}", lost(side.enemy()), lost(side)),
            None => {
                format!("swing {swing:+.1} (kills {}, loses {})", lost(side.enemy()), lost(side))
            }
        }),
    ];
    let value = profit.unwrap_or(-f64::from(cost));
    Score::new(profit.is_none().then_some(chance), value, figures.into_iter().flatten())
}
