//! The answer as it is first seen.

use super::fates::{Fate, Lead, does, fates, goal};
use super::rolls::{Pairing, pairings};
use super::{advice, assumptions, chart, choices, details, lasting, unused, warnings};
use crate::dice::ROUNDING;
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Aim;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::duel::read::missing_stats;
use crate::games::middle_earth::rules::{Effect, Side};
use crate::games::middle_earth::wording::abridged;
use crate::question::Score;
use crate::report::{Report, Section, bold, bold_percent, decimal, percent, percent_with_odds};

const MOST_LINES: usize = 4;

pub fn report(question: &Question, odds: &Odds) -> Report {
    let is_evil_ahead = odds.sides.evil.wins.value() > odds.sides.good.wins.value() + ROUNDING;
    let favourite = if is_evil_ahead { Side::Evil } else { Side::Good };
    let (mut title, mut lines) = (None, Vec::new());
    let leads = [advice::lead, aim, lasting::lead, heroic_combat, strikes_alone];
    for lead in leads.into_iter().filter_map(|lead| lead(question, odds)) {
        lines.extend(lead.title.clone().filter(|_| title.is_some()));
        lines.extend(lead.lines);
        title = title.or(lead.title);
    }
    let is_plain = title.is_none() && lines.is_empty();
    let choices = choices::lines(question, odds);
    let room = MOST_LINES.saturating_sub(lines.len() + choices.len());
    lines.extend(first_turn(question, odds, favourite, title.is_some(), room));
    if is_plain && lines.len() == 1 && choices.len() < 2 {
        lines.push(details::ties(question, odds));
    }
    let has_room = is_plain && choices.is_empty();
    lines.extend(
        what_to_add(question, odds).or_else(|| wound_rolls(question, odds).filter(|_| has_room)),
    );
    lines.truncate(MOST_LINES.saturating_sub(choices.len()).max(1));
    lines.extend(choices);
    let mut details = details::details(question, odds);
    if lines.len() > MOST_LINES {
        details.push(Section::lines("Choices", lines.split_off(MOST_LINES)));
    }
    let wins = || {
        let chance = percent_with_odds(odds.sides[favourite].wins);
        format!("{} {chance}", does(question, favourite, "win"))
    };
    let headline = title.unwrap_or_else(wins);
    Report {
        lines,
        warnings: warnings::warnings(question, odds),
        unused: unused::list(question, &odds.fight),
        chart: Some(chart::chart(question, odds, favourite)),
        footer: assumptions::footer(question, odds),
        details,
        assumptions: assumptions::assumptions(question, odds),
        ..Report::new(headline)
    }
}

/// Who wins, if the title has not said so, and who dies, in about as many lines as there is `room` for.
fn first_turn(
    question: &Question,
    odds: &Odds,
    favourite: Side,
    has_other_title: bool,
    room: usize,
) -> Vec<String> {
    let wins = |side: Side| {
        format!("{} {}", does(question, side, "win"), bold_percent(odds.sides[side].wins))
    };
    if question.is_strikes_alone() {
        return Vec::new();
    } else if question.turns > 1 {
        return vec![format!("In the first turn, {}", wins(favourite))];
    }
    let is_advised = odds.counsel.is_some() && has_other_title;
    let winner =
        (!is_advised).then(|| wins(if has_other_title { favourite } else { favourite.enemy() }));
    let is_at_risk = |side: &Side| !(is_advised && odds.sides[*side].wins.is_certain());
    let sides = [favourite.enemy(), favourite].into_iter().filter(is_at_risk);
    let fates: Vec<_> =
        sides.map(|side| fates(question, odds, side)).filter(|it| !it.is_empty()).collect();
    // The chart shows who wins, so that is the first to go.
    let winner = winner.filter(|_| fates.len() < room || fates.is_empty());
    match fates.len() <= room {
        true => winner.into_iter().chain(fates.iter().map(|it| fate_line(it))).collect(),
        false => vec![fates.iter().map(|it| fate_line(&it[..1])).collect::<Vec<_>>().join(" · ")],
    }
}

/// It leads with the likelier killer, or with the side that is in more danger.
fn aim(question: &Question, odds: &Odds) -> Option<Lead> {
    let are_alone = Side::BOTH.into_iter().all(|side| question.models(side).count() == 1);
    let is_how_long_they_last = question.aim == Aim::Survive && question.turns > 1 && are_alone;
    if question.aim == Aim::Win || is_how_long_they_last || question.is_strikes_alone() {
        return None;
    }
    let chances =
        Side::BOTH.into_iter().filter_map(|side| Some((side, odds.of_aim(question.aim, side)?)));
    let mut chances: Vec<_> = chances.collect();
    chances.sort_by(|one, other| one.1.value().total_cmp(&other.1.value()));
    if question.aim == Aim::Kill {
        chances.reverse();
    }
    let ((side, chance), other) = chances.split_first()?;
    let lines = other
        .iter()
        .map(|(side, chance)| format!("{} {}", goal(question, *side), bold_percent(*chance)));
    Some(Lead {
        title: Some(format!("{} {}", goal(question, *side), percent(*chance))),
        lines: lines.collect(),
    })
}

fn heroic_combat(question: &Question, odds: &Odds) -> Option<Lead> {
    let declared =
        Side::BOTH.into_iter().filter(|side| question.has(*side, Effect::SeeksEveryKill));
    let mut each = declared.filter_map(|side| {
        let chance = percent_with_odds(odds.sides[side].kills_all?);
        Some(format!("{} every enemy {chance}", does(question, side, "slay")))
    });
    Some(Lead { title: Some(each.next()?), lines: each.collect() })
}

fn strikes_alone(question: &Question, odds: &Odds) -> Option<Lead> {
    let assault = odds.fight.assaults.good.as_ref().filter(|_| question.is_strikes_alone())?;
    let (own, mut fates) = (&odds.sides.good, fates(question, odds, Side::Evil).into_iter());
    let (first, second) = (fates.next()?, fates.next());
    let rolls = abridged(
        pairings(question, Side::Good, assault).iter().map(Pairing::in_words).collect(),
        2,
    );
    let subject = if first.subject == "Evil's model" { "The target" } else { &first.subject };
    let more = second.map(|it| {
        let subject = if it.subject == first.subject { "It" } else { &it.subject };
        format!("{subject} {} {}", it.predicate, bold_percent(it.chance))
    });
    let wounds = format!("{} wounds on average", bold(decimal(own.wounds?, 2)));
    Some(Lead {
        title: Some(format!("{subject} {} {}", first.predicate, percent_with_odds(first.chance))),
        lines: rolls.into_iter().chain(more).chain([wounds]).collect(),
    })
}

/// "Troll dies 12.3%, loses Wounds 55.0%".
fn fate_line(fates: &[Fate]) -> String {
    let subject = &fates[0].subject;
    let each =
        fates.iter().enumerate().map(|(index, fate)| match index > 0 && fate.subject == *subject {
            true => format!("{} {}", fate.predicate, bold_percent(fate.chance)),
            false => format!("{} {} {}", fate.subject, fate.predicate, bold_percent(fate.chance)),
        });
    each.collect::<Vec<_>>().join(", ")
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

/// If two have the same chance of the aim, the better trade of models decides, and then of wounds.
pub fn standing(question: &Question, odds: &Odds, side: Side) -> Score {
    let (own, other) = (&odds.sides[side], &odds.sides[side.enemy()]);
    let unless = |aim, figure: Option<String>| figure.filter(|_| question.aim_of(side) != aim);
    let spent = odds.might_spent(side);
    let figures = [
        unless(Aim::Win, Some(format!("wins {}", percent(own.wins)))),
        own.kills_any
            .is_none()
            .then(|| format!("best dice tied {}", percent(odds.first_roll.tied))),
        unless(Aim::Kill, own.kills_any.map(|chance| format!("kills {}", percent(chance)))),
        unless(
            Aim::Survive,
            other.kills_any.map(|chance| format!("loses a model {}", percent(chance))),
        ),
        (spent > 0.0).then(|| format!("spends {} Might", decimal(spent, 2))),
    ];
    let chance = odds.of_aim(question.aim_of(side), side);
    Score::new(chance, odds.trade(side), figures.into_iter().flatten())
}

fn what_to_add(question: &Question, odds: &Odds) -> Option<String> {
    let unknown: Vec<_> =
        Side::BOTH.into_iter().filter(|side| odds.fight.assaults[*side].is_none()).collect();
    match unknown[..] {
        [] => None,
        [side] => {
            Some(format!("For {side}'s kills, add {}", missing_stats(&question.fighters(), side)))
        }
        _ => Some("For kills, add Strength and Defence: `S4 D5`".to_owned()),
    }
}
