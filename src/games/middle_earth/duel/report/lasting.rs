//! How long each side lasts, in a fight of several turns.

use super::fates::{Lead, does, name};
use crate::games::middle_earth::duel::odds::Odds;
use crate::games::middle_earth::duel::question::Question;
use crate::games::middle_earth::duel::solver::turns::Turn;
use crate::games::middle_earth::rules::Side;
use crate::report::{Chart, Marker, Plot, Point, Section, Table, bold, bold_percent, percent};

/// The turns, and the side that is less likely to see them out.
fn turns<'a>(question: &Question, odds: &'a Odds) -> Option<(&'a [Turn], Side)> {
    let turns = odds.turns.as_deref().filter(|_| question.turns > 1)?;
    let last = turns.last()?.stands;
    Some((turns, if last.evil.value() < last.good.value() { Side::Evil } else { Side::Good }))
}

fn title(question: &Question, turns: &[Turn], side: Side) -> String {
    let chance = percent(turns[turns.len() - 1].stands[side]);
    format!("{} {} turns {chance}", does(question, side, "last"), turns.len())
}

/// The turn by which it is more likely to have fallen than not.
fn median(turns: &[Turn], side: Side) -> Option<usize> {
    Some(turns.iter().position(|turn| turn.stands[side].value() < 0.5)? + 1)
}

pub fn lead(question: &Question, odds: &Odds) -> Option<Lead> {
    let (turns, weaker) = turns(question, odds)?;
    let stronger = turns[turns.len() - 1].stands[weaker.enemy()];
    let falls = median(turns, weaker)
        .map(|turn| format!("Likelier than not to fall by turn {}", bold(turn)));
    let other = format!(
        "{} {} turns {}",
        does(question, weaker.enemy(), "last"),
        turns.len(),
        bold_percent(stronger)
    );
    Some(Lead {
        title: Some(title(question, turns, weaker)),
        lines: falls.into_iter().chain([other]).collect(),
    })
}

pub fn chart(question: &Question, odds: &Odds) -> Option<Chart> {
    let (turns, side) = turns(question, odds)?;
    let chances = [1.0].into_iter().chain(turns.iter().map(|turn| turn.stands[side].value()));
    let marker = |turn| Marker { at: turn as f64, label: format!("turn {turn}") };
    let plot = Plot::Curve {
        points: (0_u8..)
            .zip(chances)
            .map(|(turn, chance)| Point { at: turn.into(), chance })
            .collect(),
        caption: "turns fought".to_owned(),
        markers: median(turns, side).map(marker).into_iter().collect(),
        target: None,
    };
    let each: Vec<_> = turns.iter().map(|turn| percent(turn.stands[side])).collect();
    let alt_text =
        format!("The chance of {} lasting each turn: {}.", name(question, side), each.join(", "));
    Some(Chart::single(title(question, turns, side), plot, alt_text))
}

pub fn table(question: &Question, odds: &Odds) -> Option<Section> {
    let mut table = Table::new(["Turn", "Good", "Evil"]);
    for (number, turn) in (1..).zip(turns(question, odds)?.0) {
        table.push([format!("{number}"), percent(turn.stands.good), percent(turn.stands.evil)]);
    }
    Some(Section::table("Still fighting after each turn", table))
}
