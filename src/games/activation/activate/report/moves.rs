//! How far one order moves a unit.

use super::counts::mean;
use crate::dice::Chance;
use crate::games::activation::activate::odds::Odds;
use crate::games::activation::activate::question::Question;
use crate::notation::shorten;
use crate::report::{Chart, Column, Marker, Plot, Section, Table, Tint, percent};

const MOST_ROWS: usize = 12;

/// The chance of at least one, two and three moves, if it is the same for every commander.
pub fn of_everyone(odds: &Odds) -> Option<[Chance; 3]> {
    let first = odds.each.first()?.moves?;
    odds.each.iter().all(|part| part.moves == Some(first)).then_some(first)
}

pub fn in_words(moves: [Chance; 3], shown: impl Fn(Chance) -> String) -> String {
    let [once, twice, thrice] = moves.map(shown);
    format!("One order moves {once} · twice or more {twice} · three times {thrice}")
}

pub fn table(question: &Question, odds: &Odds) -> Option<Section> {
    let mut rows = Vec::new();
    for (member, part) in odds.members() {
        let roll = shorten(&question.groups[member.group].target.to_string(), 9);
        let [once, twice, thrice] = part.moves?.map(percent);
        rows.push([roll, once, twice, thrice]);
    }
    rows.dedup();
    let mut table = Table::new(["Roll", "1+", "2+", "3"]);
    rows.into_iter().take(MOST_ROWS).for_each(|row| table.push(row));
    Some(Section::table("Moves from a commander's first order", table))
}

pub fn chart(moves: [Chance; 3]) -> Chart {
    let [once, twice, thrice] = moves.map(Chance::value);
    let exactly = [1.0 - once, once - twice, twice - thrice, thrice];
    let column = |(at, chance)| Column {
        at,
        chance,
        tint: if at == 0 { Tint::Neutral } else { Tint::First },
    };
    let at = once + twice + thrice;
    let average = Marker { at, label: format!("average {}", mean(at)) };
    let alt_text = format!("Columns for the chance of 0 to 3 moves: {}.", average.label);
    let plot = Plot::Columns {
        columns: (0..).zip(exactly).map(column).collect(),
        captions: vec!["moves".to_owned()],
        markers: vec![average],
    };
    Chart::single(format!("One order moves {}", percent(moves[0])), plot, alt_text)
}
