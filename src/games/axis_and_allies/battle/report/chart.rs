//! When to leave, or else how the battle ends: the defender's survivors to the left, and the
//! attacker's to the right.

use std::collections::BTreeSet;

use super::solver::Scramble;
use super::{Headline, Objective, Odds, rough_chance, scramble_bar, scramble_measure};
use crate::dice::{Chance, ROUNDING};
use crate::report::{Column, Fact, MapSquare, Plot, Share, Tint};

/// The same numbers of units may be different units. If each choice is right at least this often,
/// the map says that it depends.
const MIXED: f64 = 0.1;
const MOST_SCRAMBLES: usize = 4;

/// Its title and its plots.
pub fn chart(odds: &Odds, headline: Headline) -> (Fact, Vec<Plot>) {
    match (scrambles(odds), retreat_map(odds)) {
        (Some(bars), _) => (scramble_measure(&odds.battle).into(), vec![bars]),
        (_, Some(map)) => (headline.fact(odds), vec![map]),
        _ => (headline.fact(odds), vec![Plot::shares(outcomes(odds)), survivors(odds)]),
    }
}

/// For each number of planes, the defender's best choice of them.
fn scrambles(odds: &Odds) -> Option<Plot> {
    let scrambles = odds.scramble.as_ref()?;
    let by_number =
        scrambles.choices.chunk_by(|one, other| one.planes.total() == other.planes.total());
    let best_of = |choices: &[Scramble]| {
        let chosen = choices.iter().find(|choice| choice.planes == scrambles.best);
        chosen.or(choices.iter().min_by(|one, other| one.value.total_cmp(&other.value))).copied()
    };
    let mut shown: Vec<_> = by_number.filter_map(best_of).collect();
    while shown.len() > MOST_SCRAMBLES {
        let is_nearer_the_end =
            2 * shown.iter().position(|it| it.planes == scrambles.best)? >= shown.len();
        shown.remove(if is_nearer_the_end { 0 } else { shown.len() - 1 });
    }
    let tint = |planes| if planes == scrambles.best { Tint::Second } else { Tint::Neutral };
    Some(Plot::bars(shown.into_iter().map(|it| scramble_bar(&odds.battle, it, tint(it.planes)))))
}

/// `None` unless the attacker has a choice of when to leave.
fn retreat_map(odds: &Odds) -> Option<Plot> {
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
    let in_words = format!(
        "A map of when to stay and when to leave, by the units that each side has left: {}",
        most_to_stay_against.collect::<Vec<_>>().join("; ")
    );
    let key = [("stay", Tint::First), ("leave", Tint::Second), ("depends which", Tint::FirstPale)];
    let key = key.into_iter().filter(|(_, tint)| squares.iter().any(|square| square.tint == *tint));
    let key = key.map(|(label, tint)| (label.to_owned(), tint)).collect();
    let caption = "units left: attacker ↑, defender →".to_owned();
    (!rows.is_empty()).then_some(Plot::Map { key, caption, squares, in_words })
}

fn survivors(odds: &Odds) -> Plot {
    let tint = |margin| match margin {
        ..0 => Tint::Second,
        0 => Tint::Neutral,
        1.. => Tint::First,
    };
    let columns = odds.margins().map(|(at, chance)| Column { at, chance, tint: tint(at) });
    // Where both sides may have survivors, a column is the difference between them.
    let verb = if odds.undecided.value() > 0.0 { "ahead by" } else { "keeps" };
    let captions = vec![format!("defender {verb}"), format!("attacker {verb}")];
    Plot::Columns { columns: columns.collect(), captions, markers: Vec::new() }
}

/// The defender's is on the left, over its survivors.
fn outcomes(odds: &Odds) -> Vec<Share> {
    let rest = |chance| if chance > ROUNDING { rough_chance(chance) } else { Chance::IMPOSSIBLE };
    let objective = Some(Objective::of(&odds.battle)).filter(|it| *it != Objective::Take);
    let objective = objective.unwrap_or(Objective::Win);
    let reached = odds.chance_to(objective);
    let defender = Share::new("defender", odds.defender_wins, Tint::Second);
    let neither = match odds.undecided.is_certain() && reached.is_impossible() {
        true => Chance::CERTAIN,
        false => rest(1.0 - reached.value() - odds.defender_wins.value()),
    };
    let (label, neither) = match odds.tally.has_retreats {
        _ if objective == Objective::Win && odds.undecided.is_impossible() => {
            ("both die", odds.both_destroyed)
        }
        true if odds.battle.may_withdraw() => ("repulsed", neither),
        true => ("retreats", neither),
        false => ("neither", neither),
    };
    let between = Share::new(label, neither, Tint::Neutral);
    match (Objective::in_headline(&odds.battle), odds.captures, odds.holds) {
        (Objective::Hold, Some(takes), Some(holds)) => vec![
            Share::new("not taken", takes.complement(), Tint::Second),
            Share::new("retaken", rest(takes.value() - holds.value()), Tint::Neutral),
            Share::new("held", holds, Tint::First),
        ],
        (Objective::Take, Some(takes), _) => {
            let wins =
                Share::new("wins only", rest(reached.value() - takes.value()), Tint::FirstPale);
            vec![defender, between, wins, Share::new("takes it", takes, Tint::First)]
        }
        (Objective::SinkEveryShip, ..) => vec![
            Share::new("a ship is left", reached.complement(), Tint::Second),
            Share::new("all are sunk", reached, Tint::First),
        ],
        (Objective::Clear, ..) => {
            vec![defender, between, Share::new("attacker clears", reached, Tint::First)]
        }
        _ => vec![defender, between, Share::new("attacker", reached, Tint::First)],
    }
}
