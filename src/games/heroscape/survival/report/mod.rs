//! What a survival answer says.

mod decline;
mod lead;
mod notes;
mod numbers;
mod reading;
mod working;

use std::cmp::Ordering;

pub use numbers::{attacks_to_kill, mean};
pub use working::working;

use self::lead::Lead;
use self::notes::Notes;
use self::numbers::whole;
use super::odds::Odds;
use super::question::Question;
use crate::games::heroscape::rules::{Attack, Unit, made};
use crate::report::{Report, Section, bold, counted, decimal, percent_with_odds};

/// The answer has room for this many figures. The details have the rest.
const MOST_LINES: usize = 3;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let unit = question.figure.unit();
    let lead = Lead::new(question, &unit, odds);
    let (defender, attacker) = (Notes::of_figure(question), Notes::of_attacks(&question.attacks));
    let mut lines = lead.lines(&unit, odds);
    lines.extend(counter_strike(odds));
    lines.extend(worth(&defender, "Counted", odds.average_survival, odds.without_powers));
    lines.extend(worth(
        &attacker,
        "Counted for the attacker",
        odds.average_survival,
        odds.without_attack_powers,
    ));
    lines.extend(odds.attacks_to_kill.is_finite().then(|| defense_or_life(odds)));
    let rest = lines.split_off(lines.len().min(MOST_LINES));
    let others = lasting(&unit, odds)
        .into_iter()
        .chain(rest)
        .chain(card_value(odds))
        .chain(defender.idle("Not in play"))
        .chain(attacker.idle("Not in play for the attacker"));
    let details = [
        Some(Section::lines(
            "Read as",
            [reading::figure(&question.figure), reading::attacks(&question.attacks)],
        )),
        Some(Section::lines("Survival", others)),
        decline::table(&unit, odds),
    ];
    let stats =
        question.figure.name().map(|_| format!("defense {}, life {}", unit.defense, unit.life));
    Report {
        lines,
        warnings: [
            defender.not_counted("Not counted"),
            attacker.not_counted("Not counted for the attacker"),
            squad_size(question, &unit),
        ]
        .into_iter()
        .flatten()
        .collect(),
        unused: [defender.unused, attacker.unused].concat(),
        chart: Some(lead.chart(&unit, odds)),
        footer: footer(&question.attacks).into_iter().chain(stats).collect(),
        details: details.into_iter().flatten().collect(),
        assumptions: assumptions(&unit, odds),
        ..Report::new(lead.headline(question, &unit, odds))
    }
}

/// The start of a report that sets many figures against the same attacks.
pub fn against(attacks: &[Attack], headline: &str) -> Report {
    let notes = Notes::of_attacks(attacks);
    Report {
        lines: vec![reading::attacks(attacks)],
        warnings: notes.not_counted("Not counted for the attacker").into_iter().collect(),
        unused: notes.unused,
        footer: footer(attacks),
        ..Report::new(headline)
    }
}

/// What the typed attacks do on average, in a few words.
pub fn harm(question: &Question, odds: &Odds) -> String {
    match question.figure.unit().figures {
        1 => format!("{} wounds", mean(odds.wounds_taken)),
        _ => format!("{} slain", mean(odds.kills)),
    }
}

/// Whether one more defense die gives a greater Average Survival than one more life.
pub fn defense_against_life(with_defense: f64, with_life: f64) -> Ordering {
    let is_level = (with_defense - with_life).abs() <= 1e-9 * with_defense.min(with_life);
    if is_level { Ordering::Equal } else { with_defense.total_cmp(&with_life) }
}

fn lasting(unit: &Unit, odds: &Odds) -> Vec<String> {
    if odds.attacks_to_kill.is_infinite() {
        return vec!["These attacks cannot wound it".to_owned()];
    }
    let whose = match (unit.figures, unit.wounds) {
        (1, _) => "",
        (_, 0) => " a figure",
        _ => " for the wounded figure",
    };
    vec![
        format!(
            "Average Survival {}{whose} · {} · half are dead by attack {}",
            mean(odds.average_survival),
            attacks_to_kill(odds.attacks_to_kill),
            whole(odds.median)
        ),
        format!(
            "Destroyed by {}: {}",
            counted(odds.run.attacks() as u64, "attack", "attacks"),
            percent_with_odds(odds.dies)
        ),
    ]
}

fn defense_or_life(odds: &Odds) -> String {
    let (defense, life) = (mean(odds.with_extra_defense), mean(odds.with_extra_life));
    match defense_against_life(odds.with_extra_defense, odds.with_extra_life) {
        Ordering::Greater => {
            format!("One more defense die ({defense}) beats one more life ({life})")
        }
        Ordering::Less => format!("One more life ({life}) beats one more defense die ({defense})"),
        Ordering::Equal => format!("One more defense die or life is worth the same ({life})"),
    }
}

fn counter_strike(odds: &Odds) -> Option<String> {
    let back = odds.counter_strike.as_ref()?;
    let is_mixed = odds.run.rolls().len() > 1;
    Some(format!(
        "Counter strike wounds the {}attacker {} ({} wounds on average)",
        if is_mixed { "first adjacent normal " } else { "" },
        bold(percent_with_odds(back.chance)),
        decimal(back.wounds, 2)
    ))
}

fn worth(notes: &Notes, title: &str, with: f64, without: f64) -> Option<String> {
    let counted = notes.counted(title)?;
    Some(if with == without {
        format!("{counted} (Average Survival is the same without)")
    } else {
        format!("{counted} (Average Survival {} with, {} without)", mean(with), mean(without))
    })
}

fn card_value(odds: &Odds) -> Option<String> {
    let threat = odds.threat_range.map(|range| format!("Threat range {range}"));
    let value = odds.attacks_per_100_points.filter(|value| value.is_finite());
    let value = value.map(|value| format!("{} per 100 points", attacks_to_kill(value)));
    let parts: Vec<_> = threat.into_iter().chain(value).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

fn footer(attacks: &[Attack]) -> Vec<String> {
    let repeats = (made(attacks).count() > 1).then_some("the attacks repeat in order");
    ["Heroscape"].into_iter().chain(repeats).map(str::to_owned).collect()
}

fn squad_size(question: &Question, unit: &Unit) -> Option<String> {
    let printed = question.figure.figures_on_card().filter(|printed| *printed > 1)?;
    Some(format!("`{}x` counts figures, not squads of {printed}", unit.figures))
}

fn assumptions(unit: &Unit, odds: &Odds) -> Vec<String> {
    let notes = [
        (unit.figures > 1, "figures are attacked one at a time, and spare wounds are lost"),
        (odds.counter_strike.is_some(), "counter strike never stops the attacks"),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
