//! The answer to a battle, in words.

mod assumptions;
mod chart;
mod lead;
mod unused;
mod working;

pub use chart::margin_in_words;
pub use working::working;

use self::lead::Lead;
use self::working::score;
use super::odds::{Aftermath, Odds, unit_kept};
use super::question::Question;
use super::solver::certainty::chance_of;
use super::solver::combat::Outcome;
use crate::dice::{Chance, ROUNDING};
use crate::games::axis_and_allies::rules::{Unit, Wave};
use crate::games::sides::Side;
use crate::report::{Report, Section, decimal, percent, percent_with_odds};

/// Keeping a land unit is pointed out if it adds this much to the chance to capture.
const WORTH_A_HINT: f64 = 0.01;
/// MetaPower is a poor guide with fewer units than this on a side.
const FEW_UNITS: u16 = 10;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let lead = Lead::new(question, odds);
    let army = |side: Side| {
        let waves = question.armies[side].waves.iter().map(|wave| wave_in_words(question, wave));
        waves.collect::<Vec<_>>().join(", then ")
    };
    let lines = [
        capture(question, odds),
        lead.aside(question, odds),
        outcomes(odds, lead),
        undecided(question, odds),
        swing(odds),
    ];
    Report {
        reading: vec![format!("{}  v  {}", army(Side::Attacker), army(Side::Defender))],
        lines: lines.into_iter().flatten().collect(),
        sections: vec![
            aftermath(Side::Attacker, &odds.sides.attacker),
            aftermath(Side::Defender, &odds.sides.defender),
            metapower(question, odds),
        ],
        unused: unused::unused(question, odds),
        chart: Some(chart::chart(odds)),
        assumptions: assumptions::assumptions(question, odds),
        ..Report::new(lead.headline(question, odds))
    }
}

/// The headline, where a player means something other than the outright win.
pub fn other_victory(question: &Question, odds: &Odds) -> Option<String> {
    let lead = Lead::new(question, odds);
    (lead != Lead::Wins).then(|| lead.headline(question, odds))
}

fn wave_in_words(question: &Question, wave: &Wave) -> String {
    let parts = wave.parts().map(|part| {
        let mut words = part.unit.counted(part.count);
        if part.is_damaged {
            words = words.replacen(' ', " damaged ", 1);
        }
        words + if question.theatre.is_offshore(part.unit) { " offshore" } else { "" }
    });
    parts.collect::<Vec<_>>().join(", ")
}

fn capture(question: &Question, odds: &Odds) -> Option<String> {
    let captures = odds.captures?;
    let better = odds
        .captures_keeping_one
        .filter(|kept| kept.value() - captures.value() >= WORTH_A_HINT - ROUNDING);
    let hint = better.map(|chance| {
        let unit = unit_kept(question).map_or("land unit", Unit::name);
        format!(" ({} keeping one {unit} to the end)", percent(chance))
    });
    Some(format!("Takes the territory {}{}", percent(captures), hint.unwrap_or_default()))
}

/// Each of `chances` that was seen to happen, with its label.
fn seen<'a>(chances: impl IntoIterator<Item = (&'a str, Chance)>) -> Vec<String> {
    let seen = chances.into_iter().filter(|(_, chance)| chance.value() > 0.0);
    seen.map(|(label, chance)| format!("{label} {}", percent(chance))).collect()
}

fn outcomes(odds: &Odds, lead: Lead) -> Option<String> {
    let defender = percent_with_odds(odds.defender_wins);
    let first = match lead {
        Lead::Wins => format!("Defender wins {defender}"),
        Lead::NoFight | Lead::Submerges => return None,
        _ => format!(
            "Attacker wins outright {} · defender wins {defender}",
            percent(odds.attacker_wins)
        ),
    };
    Some([vec![first], seen([("both destroyed", odds.both_destroyed)])].concat().join(" · "))
}

fn undecided(question: &Question, odds: &Odds) -> Option<String> {
    let causes = [
        ("attacker retreats", Outcome::Retreat),
        ("defender has only submarines left", Outcome::DefendingSubmarinesLeft),
        ("attacker has only submarines left", Outcome::AttackingSubmarinesLeft),
        ("stalemate", Outcome::Stalemate),
    ];
    let causes = causes.map(|(label, cause)| {
        (label, chance_of(question, &odds.tally, |outcome| outcome == cause))
    });
    let total = percent(odds.undecided);
    match &seen(causes)[..] {
        [] => None,
        [only] => Some(format!("Undecided: {only}")),
        several => Some(format!("Undecided {total}: {}", several.join(" · "))),
    }
}

fn swing(odds: &Odds) -> Option<String> {
    let gainer = if odds.ipc_swing > 0.0 { Side::Attacker } else { Side::Defender };
    Some(match odds.ipc_swing.abs() {
        ..0.05 => "IPC swing: even".to_owned(),
        swing => format!("IPC swing: {} in the {}'s favour", decimal(swing, 1), gainer.name()),
    })
}

fn aftermath(side: Side, aftermath: &Aftermath) -> Section {
    let Aftermath { survivors, median_survivors, likely_survivors: [low, high], .. } = aftermath;
    let range = if low == high { String::new() } else { format!(", likely {low} to {high}") };
    let likeliest = aftermath.likeliest_survivors.map(|stack| {
        format!("Likeliest{}: {}", if *low == 0 { ", if any" } else { "" }, stack.in_words())
    });
    let lines = [
        Some(format!("{} left on average", decimal(*survivors, 1))),
        Some(format!("Median {median_survivors}{range}")),
        likeliest,
        Some(format!("Loses {} IPC", decimal(aftermath.ipc_lost, 1))),
    ];
    Section::column(side.to_string(), lines.into_iter().flatten())
}

fn metapower(question: &Question, odds: &Odds) -> Section {
    let estimate = &odds.metapower;
    let scores =
        format!("{} v {}", score(estimate.scores.attacker), score(estimate.scores.defender));
    let sums = Side::BOTH.map(|side| working::product(&estimate.reckonings[side])).join(" v ");
    let verdict = estimate.favours.map_or("Predicts an even fight".to_owned(), |side| {
        format!("Predicts the {}, with {} left", side.name(), decimal(estimate.survivors, 1))
    });
    Section::column("MetaPower", [scores, sums, verdict].into_iter().chain(poor_guide(question)))
}

fn poor_guide(question: &Question) -> Option<String> {
    let first = &question.waves()[0];
    let aa_dice = question.aa_dice(&question.force(first), &question.first_force(Side::Defender));
    let ignored = [
        ("AA fire", aa_dice > 0),
        ("bombardment", !question.bombarding(first).is_empty()),
        ("submarine rules", question.has_submarines()),
        ("later waves", question.waves().len() > 1),
        ("retreats", question.may_retreat()),
    ];
    let ignored: Vec<_> =
        ignored.iter().filter(|(_, applies)| *applies).map(|(rule, _)| *rule).collect();
    let is_small =
        Side::BOTH.iter().any(|side| question.first_force(*side).units.total() < FEW_UNITS);
    let causes = [
        is_small.then(|| "under ten units a side".to_owned()),
        (!ignored.is_empty()).then(|| format!("it ignores {}", ignored.join(", "))),
    ];
    let causes: Vec<_> = causes.into_iter().flatten().collect();
    (!causes.is_empty()).then(|| format!("A poor guide here: {}", causes.join("; ")))
}
