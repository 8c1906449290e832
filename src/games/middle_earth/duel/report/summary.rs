//! The answer as it is first seen.

use super::fates::{does, fates};
use super::rolls::pairings;
use super::{assumptions, chart, details, unused};
use crate::dice::ROUNDING;
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::rules::{Group, Side, Stat};
use crate::question::Standing;
use crate::report::{Report, bold_percent, decimal, percent, percent_with_odds};

pub fn report(question: &Question, odds: &Odds) -> Report {
    let is_evil_ahead = odds.sides.evil.wins.value() > odds.sides.good.wins.value() + ROUNDING;
    let favourite = if is_evil_ahead { Side::Evil } else { Side::Good };
    let underdog = favourite.enemy();
    let mut lines = vec![format!(
        "{} {}",
        does(question, underdog, "win"),
        bold_percent(odds.sides[underdog].wins)
    )];
    lines.extend(
        [underdog, favourite].into_iter().filter_map(|side| fate_line(question, odds, side)),
    );
    if lines.len() == 1 {
        lines.push(details::ties(question, odds));
    }
    lines.extend(what_to_add(question, odds).or_else(|| wound_rolls(question, odds)));
    let headline = format!(
        "{} {}",
        does(question, favourite, "win"),
        percent_with_odds(odds.sides[favourite].wins)
    );
    Report {
        lines,
        unused: unused::list(question, &odds.fight),
        chart: Some(chart::chart(question, odds, favourite)),
        footer: assumptions::footer(question, odds),
        details: details::details(question, odds),
        assumptions: assumptions::assumptions(question, odds),
        ..Report::new(headline)
    }
}

/// "Troll dies 12.3%, loses Wounds 55.0%".
fn fate_line(question: &Question, odds: &Odds, side: Side) -> Option<String> {
    let fates = fates(question, odds, side);
    let subject = &fates.first()?.subject;
    let each =
        fates.iter().enumerate().map(|(index, fate)| match index > 0 && fate.subject == *subject {
            true => format!("{} {}", fate.predicate, bold_percent(fate.chance)),
            false => format!("{} {} {}", fate.subject, fate.predicate, bold_percent(fate.chance)),
        });
    Some(each.collect::<Vec<_>>().join(", "))
}

/// Only where each side has one roll to wound. The details have the rest.
fn wound_rolls(question: &Question, odds: &Odds) -> Option<String> {
    let each = Side::BOTH.into_iter().filter_map(|side| {
        let assault =
            odds.fight.assaults[side].as_ref().filter(|assault| !assault.strikers.is_empty())?;
        Some(match &pairings(question, side, assault)[..] {
            [only] => Some(format!(
                "{} {}",
                does(question, side, "wound"),
                only.needs().unwrap_or("nothing".to_owned())
            )),
            _ => None,
        })
    });
    Some(each.collect::<Option<Vec<_>>>()?.join(" · ")).filter(|line| !line.is_empty())
}

/// If two have the same chance to win, the better trade of models decides, and then of wounds.
pub fn standing(odds: &Odds, side: Side) -> Standing {
    const WORTH_OF_A_WOUND: f64 = 1e-6;
    let (own, other) = (&odds.sides[side], &odds.sides[side.enemy()]);
    let margin = |own: Option<f64>, other: Option<f64>| own.unwrap_or(0.0) - other.unwrap_or(0.0);
    let details = [
        own.kills_any.map(|chance| format!("kills {}", percent(chance))),
        other.kills_any.map(|chance| format!("loses a model {}", percent(chance))),
        (own.might_spent > 0.0).then(|| format!("spends {} Might", decimal(own.might_spent, 2))),
    ];
    let mut details: Vec<_> = details.into_iter().flatten().collect();
    if own.kills_any.is_none() {
        details.insert(0, format!("best dice tied {}", percent(odds.first_roll.tied)));
    }
    Standing {
        chance: Some(own.wins),
        score: margin(own.kills, other.kills) + WORTH_OF_A_WOUND * margin(own.wounds, other.wounds),
        figures: details,
    }
}

fn what_to_add(question: &Question, odds: &Odds) -> Option<String> {
    let unknown: Vec<_> =
        Side::BOTH.into_iter().filter(|side| odds.fight.assaults[*side].is_none()).collect();
    let advice = |side: Side| {
        let lacks = |group: &Group, stat| group.profile.stat(stat).is_none();
        let mut strikers = question.present(side).filter(|group| group.profile.wounds_on.is_none());
        let mut targets =
            question.present(side.enemy()).filter(|group| !group.profile.is_support());
        let missing = [
            strikers
                .any(|group| lacks(group, Stat::Strength))
                .then(|| format!("Strength (`S4`) to {side}")),
            targets
                .any(|group| lacks(group, Stat::Defence))
                .then(|| format!("Defence (`D5`) to {}", side.enemy())),
        ];
        let missing = missing.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        format!("For {side}'s kills, add {missing}")
    };
    match unknown[..] {
        [] => None,
        [side] => Some(advice(side)),
        _ => Some("For kills, add Strength and Defence: `S4 D5`".to_owned()),
    }
}
