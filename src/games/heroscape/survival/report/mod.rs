//! What a survival answer says.

mod decline;
mod notes;
mod numbers;
mod reading;
mod working;

use std::cmp::Ordering;

pub use numbers::{attacks_to_kill, mean};
pub use working::working;

use self::notes::Notes;
use self::numbers::whole;
use super::odds::Odds;
use super::question::Question;
use crate::games::heroscape::rules::{Attack, Unit, made};
use crate::report::{Report, decimal, percent, percent_with_odds};

pub fn report(question: &Question, odds: &Odds) -> Report {
    let unit = question.figure.unit();
    let (defender, attacker) = (Notes::of_figure(question), Notes::of_attacks(&question.attacks));
    let mut lines = figures(&unit, odds);
    lines.extend(counter_strike(odds));
    lines.extend(worth(&defender, "Counted", odds.average_survival, odds.without_powers));
    lines.extend(defender.not_counted("Not counted"));
    let without = odds.without_attack_powers;
    lines.extend(worth(&attacker, "Counted for the attacker", odds.average_survival, without));
    lines.extend(attacker.not_counted("Not counted for the attacker"));
    lines.extend(card_value(odds));
    Report {
        reading: vec![reading::figure(&question.figure), reading::attacks(&question.attacks)],
        lines,
        sections: decline::table(&unit, odds).into_iter().collect(),
        unused: [defender.unused, attacker.unused].concat(),
        chart: Some(decline::chart(odds)),
        assumptions: assumptions(question, &unit, odds),
        ..Report::new(headline(question, &unit, odds))
    }
}

/// The start of a report that sets many figures against the same attacks.
pub fn against(attacks: &[Attack], headline: &str) -> Report {
    let notes = Notes::of_attacks(attacks);
    Report {
        reading: vec![reading::attacks(attacks)],
        lines: notes.not_counted("Not counted for the attacker").into_iter().collect(),
        unused: notes.unused,
        assumptions: footer(attacks),
        ..Report::new(headline)
    }
}

/// Whether one more defense die gives a greater Average Survival than one more life.
pub fn defense_against_life(with_defense: f64, with_life: f64) -> Ordering {
    let is_level = (with_defense - with_life).abs() <= 1e-9 * with_defense.min(with_life);
    if is_level { Ordering::Equal } else { with_defense.total_cmp(&with_life) }
}

fn headline(question: &Question, unit: &Unit, odds: &Odds) -> String {
    if odds.attacks_to_kill.is_infinite() {
        return "It never dies: these attacks cannot wound it".to_owned();
    }
    let (survival, to_kill) = (mean(odds.average_survival), mean(odds.attacks_to_kill));
    let (dies, figures) = (percent(odds.dies), unit.figures);
    let all = if figures == 2 { "both".to_owned() } else { format!("all {figures}") };
    match (odds.run.attacks(), figures, question.figure.name()) {
        (1, 1, Some(name)) => format!("{name} survives {survival} attacks on average"),
        (1, 1, None) => format!("Survives {survival} attacks on average"),
        (1, ..) => format!("{to_kill} attacks to kill {all}, on average"),
        (attacks, 1, _) => {
            format!("{dies} to die in {attacks} attacks · survives {survival} on average")
        }
        (attacks, ..) if odds.dies.is_impossible() => {
            let left = decimal(odds.moments[attacks].figures_left, 1);
            format!("{left} of {figures} figures are left after {attacks} attacks, on average")
        }
        (attacks, ..) => {
            format!("{dies} that {all} die in {attacks} attacks · it takes {to_kill} on average")
        }
    }
}

fn figures(unit: &Unit, odds: &Odds) -> Vec<String> {
    if odds.attacks_to_kill.is_infinite() {
        return Vec::new();
    }
    let whose = match (unit.figures, unit.wounds) {
        (1, _) => "",
        (_, 0) => " a figure",
        _ => " for the wounded figure",
    };
    let mut lines = vec![format!(
        "Average Survival {}{whose} · {} · half are dead by attack {}",
        mean(odds.average_survival),
        attacks_to_kill(odds.attacks_to_kill),
        whole(odds.median)
    )];
    let dies = percent_with_odds(odds.dies);
    match (odds.run.attacks(), unit.figures) {
        (1, 1) => lines.push(format!(
            "One attack wounds it {} and kills it {dies}",
            percent(odds.wounds.at_least(1))
        )),
        (1, _) => lines.push(format!(
            "One attack kills a figure {}",
            percent_with_odds(odds.wounds.at_least((unit.life - unit.wounds) as usize))
        )),
        (attacks, _)
            if odds.dies.is_impossible() && unit.figures > 1 || dies != percent(odds.dies) =>
        {
            lines.push(format!("Chance that {attacks} attacks destroy it: {dies}"));
        }
        _ => {}
    }
    lines.push(defense_or_life(odds));
    lines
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
        percent_with_odds(back.chance),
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
    ["Heroscape", "exact"].into_iter().chain(repeats).map(str::to_owned).collect()
}

fn assumptions(question: &Question, unit: &Unit, odds: &Odds) -> Vec<String> {
    let mut assumptions = footer(&question.attacks);
    if unit.figures > 1 {
        assumptions.push("one figure at a time, and spare wounds are lost".to_owned());
    }
    if let Some(printed) = question.figure.figures_on_card().filter(|printed| *printed > 1) {
        assumptions.push(format!("`{}x` counts figures, not squads of {printed}", unit.figures));
    }
    if odds.counter_strike.is_some() {
        assumptions.push("counter strike never stops the attacks".to_owned());
    }
    assumptions
}
