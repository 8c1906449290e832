//! The figures that the answer leaves out.

use super::working::score;
use crate::dice::Chance;
use crate::games::axis_and_allies::battle::odds::{Aftermath, Odds};
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::battle::solver::certainty::chance_of;
use crate::games::axis_and_allies::battle::solver::combat::Outcome;
use crate::games::axis_and_allies::rules::Wave;
use crate::games::sides::Side;
use crate::report::{Section, decimal, percent_with_odds};

/// MetaPower is a poor guide with fewer units than this on a side.
const FEW_UNITS: u16 = 10;

pub fn details(question: &Question, odds: &Odds) -> Vec<Section> {
    let side = |side: Side| {
        let waves = question.armies[side].waves.iter().map(|wave| wave_in_words(question, wave));
        let army = waves.collect::<Vec<_>>().join(", then ");
        Section::column(side.to_string(), [army].into_iter().chain(aftermath(&odds.sides[side])))
    };
    vec![
        outcomes(question, odds),
        side(Side::Attacker),
        side(Side::Defender),
        metapower(question, odds),
    ]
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

fn outcomes(question: &Question, odds: &Odds) -> Section {
    let of = |wanted| {
        Some(chance_of(question, &odds.tally, |outcome| outcome == wanted))
            .filter(|chance| chance.value() > 0.0)
    };
    let each: [(_, Option<Chance>); _] = [
        ("Attacker wins", Some(odds.attacker_wins)),
        ("Defender wins", Some(odds.defender_wins)),
        ("Both are destroyed", of(Outcome::BothDestroyed)),
        ("Attacker retreats", of(Outcome::Retreat)),
        ("Defender has only submarines left", of(Outcome::DefendingSubmarinesLeft)),
        ("Attacker has only submarines left", of(Outcome::AttackingSubmarinesLeft)),
        ("Neither can hit the other", of(Outcome::Stalemate)),
        ("Attacker takes the territory", odds.captures),
        ("Keeping one land unit to the end, takes it", odds.captures_keeping_one),
        ("Attacker clears the zone", odds.clears),
        ("Attacker sinks every ship", odds.sinks_every_ship),
    ];
    let lines = each
        .into_iter()
        .filter_map(|(label, chance)| Some(format!("{label} {}", percent_with_odds(chance?))));
    Section::lines("Outcomes", lines.chain([swing(odds)]))
}

pub fn swing(odds: &Odds) -> String {
    let gainer = if odds.ipc_swing > 0.0 { Side::Attacker } else { Side::Defender };
    match odds.ipc_swing.abs() {
        ..0.05 => "IPC swing: even".to_owned(),
        swing => format!("IPC swing: {} to the {}", decimal(swing, 1), gainer.name()),
    }
}

fn aftermath(aftermath: &Aftermath) -> impl Iterator<Item = String> {
    let Aftermath { survivors, median_survivors, likely_survivors: [low, high], .. } = aftermath;
    let range = if low == high { String::new() } else { format!(", usually {low} to {high}") };
    let opening = if *low == 0 { "If any survive, most often" } else { "Most often left with" };
    let lines = [
        Some(format!(
            "Keeps {} on average (median {median_survivors}{range})",
            decimal(*survivors, 1)
        )),
        aftermath.likeliest_survivors.map(|stack| format!("{opening} {}", stack.in_words())),
        Some(format!("Loses {} IPC on average", decimal(aftermath.ipc_lost, 1))),
    ];
    lines.into_iter().flatten()
}

fn metapower(question: &Question, odds: &Odds) -> Section {
    let estimate = &odds.metapower;
    let scores =
        format!("{} v {}", score(estimate.scores.attacker), score(estimate.scores.defender));
    let verdict = estimate.favours.map_or("Predicts an even fight".to_owned(), |side| {
        format!("Predicts the {}, with {} left", side.name(), decimal(estimate.survivors, 1))
    });
    Section::lines("MetaPower estimate", [scores, verdict].into_iter().chain(poor_guide(question)))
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
