//! When to leave, or else how the battle ends: the defender's survivors to the left, and the
//! attacker's to the right.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::lead::Lead;
use crate::dice::{Chance, ROUNDING};
use crate::games::axis_and_allies::battle::goal::Goal;
use crate::games::axis_and_allies::battle::odds::Odds;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::sides::Side;
use crate::report::{Chart, Column, MapSquare, Plot, Share, Tint, percent};

/// The same numbers of units may be different units. If each choice is right at least this often,
/// the map says that it depends.
const MIXED: f64 = 0.1;
/// A longer reading, with advice or a second row of buttons, leaves a phone no room for the survivors.
const MANY_KINDS: usize = 10;

pub fn chart(question: &Question, odds: &Odds, lead: Lead) -> Chart {
    retreat_map(question, odds, lead).unwrap_or_else(|| survivors(question, odds, lead))
}

/// `None` unless the attacker has a choice of when to leave.
fn retreat_map(question: &Question, odds: &Odds, lead: Lead) -> Option<Chart> {
    let squares = odds.tally.retreat_map.squares().map(|(units, square)| MapSquare {
        across: units.defender,
        up: units.attacker,
        tint: match square.stays / (square.stays + square.leaves) {
            ..MIXED => Tint::Second,
            share if share > 1.0 - MIXED => Tint::First,
            _ => Tint::FirstPale,
        },
    });
    let squares: Vec<_> = squares.collect();
    let rows: BTreeSet<_> = squares.iter().map(|square| square.up).collect();
    let most_to_stay_against = rows.iter().rev().step_by(rows.len().div_ceil(8).max(1)).map(|up| {
        let staying =
            squares.iter().filter(|square| square.up == *up && square.tint != Tint::Second);
        match staying.map(|square| square.across).max() {
            Some(most) => format!("with {up}, stay against up to {most}"),
            None => format!("with {up}, leave"),
        }
    });
    let alt_text = format!(
        "A map of when to stay and when to leave, by the units that each side has left: {}.",
        most_to_stay_against.collect::<Vec<_>>().join("; ")
    );
    let key = [("stay", Tint::First), ("leave", Tint::Second), ("depends which", Tint::FirstPale)];
    let key = key.into_iter().filter(|(_, tint)| squares.iter().any(|square| square.tint == *tint));
    let plot = Plot::Map {
        key: key.map(|(label, tint)| (label.to_owned(), tint)).collect(),
        caption: "units left: attacker ↑, defender →".to_owned(),
        squares,
    };
    (!rows.is_empty()).then(|| Chart::single(lead.figure(question, odds, percent), plot, alt_text))
}

fn survivors(question: &Question, odds: &Odds, lead: Lead) -> Chart {
    let columns = odds.margins().map(|(at, chance)| {
        let tint = match at.cmp(&0) {
            Ordering::Less => Tint::Second,
            Ordering::Equal => Tint::Neutral,
            Ordering::Greater => Tint::First,
        };
        Column { at, chance, tint }
    });
    // Where both sides may have survivors, a column is the difference between them.
    let verb = if odds.undecided.value() > 0.0 { "ahead by" } else { "keeps" };
    let survivors = Plot::Columns {
        columns: columns.collect(),
        captions: vec![format!("defender {verb}"), format!("attacker {verb}")],
        markers: Vec::new(),
    };
    let shares = outcomes(question, odds);
    let bar_in_words = format!("A bar of the outcomes: {}.", Share::in_words(&shares));
    let title = lead.figure(question, odds, percent);
    let kinds: usize =
        Side::BOTH.iter().map(|side| question.armies[*side].units().iter().count()).sum();
    if kinds > MANY_KINDS && (odds.advice.is_some() || lead.hint(question, odds).is_some()) {
        return Chart::single(title, Plot::Shares(shares), bar_in_words);
    }
    let alt_text = format!(
        "{bar_in_words} Under it, the chance of each number of survivors. The median has {}.",
        margin_in_words(odds.median_margin()),
    );
    Chart { title, plots: vec![Plot::Shares(shares), survivors], alt_text }
}

/// The defender's is on the left, over its survivors.
fn outcomes(question: &Question, odds: &Odds) -> Vec<Share> {
    let share = |label: &str, chance, tint| Share { label: label.to_owned(), chance, tint };
    let rest = |chance: f64| {
        if chance > ROUNDING { Chance::uncertain(chance, 1.0 - chance) } else { Chance::IMPOSSIBLE }
    };
    let goal = Some(Goal::of(question)).filter(|goal| *goal != Goal::Take).unwrap_or(Goal::Win);
    let reached = goal.chance(Side::Attacker, question, &odds.tally);
    let defender = share("defender", odds.defender_wins, Tint::Second);
    let between = match goal == Goal::Win && odds.undecided.is_impossible() {
        true => share("both die", odds.both_destroyed, Tint::Neutral),
        false => {
            let label = if odds.tally.has_retreats { "retreats" } else { "neither" };
            let is_certain = odds.undecided.is_certain() && reached.is_impossible();
            share(
                label,
                if is_certain {
                    Chance::CERTAIN
                } else {
                    rest(1.0 - reached.value() - odds.defender_wins.value())
                },
                Tint::Neutral,
            )
        }
    };
    let shares = match Lead::to_the_end(question, odds) {
        Lead::Takes(takes) => vec![
            defender,
            between,
            share("wins only", rest(reached.value() - takes.value()), Tint::FirstPale),
            share("takes it", takes, Tint::First),
        ],
        Lead::Goal(Goal::SinkEveryShip) => vec![
            share("a ship is left", reached.complement(), Tint::Second),
            share("all are sunk", reached, Tint::First),
        ],
        Lead::Goal(Goal::Clear) => {
            vec![defender, between, share("attacker clears", reached, Tint::First)]
        }
        _ => vec![defender, between, share("attacker", reached, Tint::First)],
    };
    shares.into_iter().filter(|share| !share.chance.is_impossible()).collect()
}

/// `margin` is the attacker's survivors minus the defender's.
pub fn margin_in_words(margin: i64) -> String {
    match margin.cmp(&0) {
        Ordering::Less => format!("the defender ahead by {}", -margin),
        Ordering::Equal => "neither side ahead".to_owned(),
        Ordering::Greater => format!("the attacker ahead by {margin}"),
    }
}
