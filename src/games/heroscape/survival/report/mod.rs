//! What a survival answer says.

mod choices;
mod decline;
mod lead;
mod reading;
mod working;

use std::cmp::Ordering;

pub use working::working;

use self::lead::Lead;
use super::odds::Odds;
use super::question::Question;
use super::remarks::{Remarks, on_attackers};
use super::solver::Siege;
use crate::games::heroscape::notes::{Notes, listed, powers_line};
use crate::games::heroscape::numbers::{attacks_to_kill, mean, whole};
use crate::games::heroscape::rules::effect::{Again, Effect, Save};
use crate::games::heroscape::rules::{Attack, Unit, made};
use crate::report::{Report, Section, bold, counted, decimal, percent_with_odds};

/// The answer has room for this many figures. The details have the rest.
const MOST_LINES: usize = 3;
const FEWEST_LINES: usize = 2;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let unit = question.figure.unit();
    let lead = Lead::new(question, &unit, odds);
    let Remarks { figure: defender, attackers: attacker } = &odds.remarks;
    let mut lines = lead.lines(&unit, odds);
    let notable =
        [choices::best_attack(odds), choices::best_split(odds), powers_line([defender, attacker])];
    let notable: Vec<_> = notable.into_iter().flatten().collect();
    // What was counted and chosen changes what the title means, so it comes before other figures.
    let mut rest =
        lines.split_off(lines.len().min(MOST_LINES.saturating_sub(notable.len()).max(1)));
    lines.extend(notable);
    rest.extend(counter_strike(odds));
    lines.extend(rest.drain(..rest.len().min(MOST_LINES.saturating_sub(lines.len()))));
    // Its figures are Average Survival, which is not what typed attacks ask about.
    let room = if question.has_typed_attacks() { FEWEST_LINES } else { MOST_LINES };
    let tier = if lines.len() < room { &mut lines } else { &mut rest };
    tier.extend(odds.attacks_to_kill.is_finite().then(|| defense_or_life(odds)));
    let others = lasting(&unit, odds)
        .into_iter()
        .chain(rest)
        .chain(choices::passed_over(odds))
        .chain(worth(defender, "Counted", odds.average_survival, odds.without_powers))
        .chain(worth(
            attacker,
            "Counted for the attacker",
            odds.average_survival,
            odds.without_attack_powers,
        ))
        .chain(card_value(odds))
        .chain(listed("Not in play", &defender.idle))
        .chain(listed("Not in play for the attacker", &attacker.idle));
    let ways = odds.openings.iter().map(|opening| &opening.way);
    let details = [
        Some(Section::lines(
            "Read as",
            [reading::figure(&question.figure), reading::attacks(&question.attacks, ways)]
                .into_iter()
                .chain(reading::dice_in_all(&odds.openings[0])),
        )),
        Some(Section::lines("Survival", others)),
        choices::changes(&unit, odds),
        decline::table(&unit, odds),
    ];
    let stats =
        question.figure.name().map(|_| format!("defense {}, life {}", unit.defense, unit.life));
    Report {
        lines,
        warnings: [
            listed("Not counted", &defender.not_counted),
            listed("Not counted for the attacker", &attacker.not_counted),
        ]
        .into_iter()
        .flatten()
        .chain(attacker.warnings.iter().take(MOST_LINES).cloned())
        .collect(),
        unused: [&defender.unused[..], &attacker.unused].concat(),
        chart: Some(lead.chart(&unit, odds)),
        footer: [
            footer(&question.attacks),
            Vec::from_iter(stats),
            defender.assumed("figure"),
            attacker.assumed("attacker"),
        ]
        .concat(),
        details: details.into_iter().flatten().collect(),
        assumptions: assumptions(&unit, odds),
        ..Report::new(lead.headline(question, &unit, odds))
    }
}

/// The start of a report that sets many figures against the same attacks.
pub fn against(attacks: &[Attack], sieges: &[Siege], headline: &str) -> Report {
    let notes = on_attackers(attacks, sieges);
    let ways = sieges.first().into_iter().flat_map(Siege::ways);
    let not_counted = listed("Not counted for the attacker", &notes.not_counted);
    Report {
        lines: vec![reading::attacks(attacks, ways)],
        footer: footer(attacks),
        warnings: not_counted.into_iter().chain(notes.warnings).collect(),
        unused: notes.unused,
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
        let why = if odds.can_die { "may never finish" } else { "cannot kill" };
        return vec![format!("These attacks {why} it")];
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
            if odds.turn.is_fixed {
                counted(odds.attacks as u64, "attack", "attacks")
            } else {
                "one turn".to_owned()
            },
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
    let is_mixed = odds.openings.iter().any(|opening| opening.counter_strike.is_none());
    Some(format!(
        "{} wounds the {} {} ({} wounds on average)",
        back.power,
        if is_mixed { "first attacker that it answers" } else { "attacker" },
        bold(percent_with_odds(back.chance)),
        decimal(back.wounds, 2)
    ))
}

fn worth(notes: &Notes, title: &str, with: f64, without: f64) -> Option<String> {
    let counted = listed(title, &notes.counted)?;
    Some(if with == without {
        counted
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

fn assumptions(unit: &Unit, odds: &Odds) -> Vec<String> {
    let ways = || odds.openings.iter().map(|opening| &opening.way);
    let has =
        |test: fn(Effect) -> bool| ways().flat_map(|way| way.acting()).any(|it| test(it.effect));
    let notes = [
        (unit.figures > 1, "the most wounded figure is attacked first, and spare wounds are lost"),
        (
            has(|effect| matches!(effect, Effect::Save(Save::Vanish(_) | Save::Flee))),
            "a lone figure that gets away escapes that turn's other adjacent attacks",
        ),
        (odds.counter_strike.is_some(), "wounds back never stop the attacks"),
        (
            has(|effect| matches!(effect, Effect::Again(Again::Fortune(_) | Again::Gamble(_)))),
            "every turn starts at full strength, with enough figures for a swarm unless a number is typed",
        ),
        (
            has(|effect| matches!(effect, Effect::Attack(special) if special.is_once_a_game)),
            "an attack that is made once a game is repeated all the same, for the means",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
