//! When to leave, or else how the battle ends: the defender's survivors to the left, and the
//! attacker's to the right.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::{
    Aim, Headline, Objective, Odds, Question, scramble_figure, scramble_label, scramble_measure,
};
use crate::dice::{Chance, ROUNDING};
use crate::games::axis_and_allies::battle::solver::Scramble;
use crate::games::sides::Side;
use crate::report::{Bar, Chart, Column, MapSquare, Plot, Share, Tint, percent};

/// The same numbers of units may be different units. If each choice is right at least this often,
/// the map says that it depends.
const MIXED: f64 = 0.1;
/// A longer reading, with advice or a second row of buttons, leaves a phone no room for the survivors.
const MANY_KINDS: usize = 10;
/// With more text than this, a phone has room for only one plot.
const MOST_LINES_OVER_TWO_PLOTS: usize = 4;
const MOST_SCRAMBLES: usize = 4;

pub fn chart(question: &Question, odds: &Odds, lead: Headline, lines: usize) -> Chart {
    scrambles(question, odds)
        .or_else(|| retreat_map(question, odds, lead))
        .unwrap_or_else(|| survivors(question, odds, lead, lines))
}

/// For each number of planes, the defender's best choice of them.
fn scrambles(question: &Question, odds: &Odds) -> Option<Chart> {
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
    let values = || shown.iter().map(|choice| choice.value);
    let (lowest, highest) = match question.aim() {
        Some(Aim::Profit) => (values().fold(0.0, f64::min), values().fold(ROUNDING, f64::max)),
        _ => (0.0, 1.0),
    };
    let bar = |choice: &Scramble| Bar {
        label: scramble_label(&choice.planes),
        length: (choice.value - lowest) / (highest - lowest),
        is_a_chance: true,
        figure: scramble_figure(question, choice),
        tint: if choice.planes == scrambles.best { Tint::Second } else { Tint::Neutral },
    };
    let (bars, measure): (Vec<_>, _) =
        (shown.iter().map(bar).collect(), scramble_measure(question));
    let alt_text = format!("{measure}, by what the defender scrambles. {}.", Bar::in_words(&bars));
    Some(Chart::single(measure, Plot::Bars(bars), alt_text))
}

/// `None` unless the attacker has a choice of when to leave.
fn retreat_map(question: &Question, odds: &Odds, lead: Headline) -> Option<Chart> {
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
        in_words: alt_text.clone(),
    };
    (!rows.is_empty()).then(|| Chart::single(lead.figure(question, odds, percent), plot, alt_text))
}

fn survivors(question: &Question, odds: &Odds, lead: Headline, lines: usize) -> Chart {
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
    let has_stages = odds.sea.is_some() || odds.counter.is_some();
    if has_stages || lines + usize::from(kinds > MANY_KINDS) > MOST_LINES_OVER_TWO_PLOTS {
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
    if let (Headline::Objective(Objective::Hold), Some(takes), Some(holds)) =
        (Headline::to_the_end(question, odds), odds.captures, odds.holds)
    {
        let shares = [
            share("not taken", takes.complement(), Tint::Second),
            share("retaken", rest(takes.value() - holds.value()), Tint::Neutral),
            share("held", holds, Tint::First),
        ];
        return shares.into_iter().filter(|share| !share.chance.is_impossible()).collect();
    }
    let objective = Some(Objective::of(question))
        .filter(|objective| *objective != Objective::Take)
        .unwrap_or(Objective::Win);
    let reached = objective.chance(Side::Attacker, question, &odds.tally);
    let defender = share("defender", odds.defender_wins, Tint::Second);
    let between = match objective == Objective::Win && odds.undecided.is_impossible() {
        true => share("both die", odds.both_destroyed, Tint::Neutral),
        false => {
            let label = match odds.tally.has_retreats {
                true if question.may_withdraw() => "repulsed",
                true => "retreats",
                false => "neither",
            };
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
    let shares = match Headline::to_the_end(question, odds) {
        Headline::Takes(takes) => vec![
            defender,
            between,
            share("wins only", rest(reached.value() - takes.value()), Tint::FirstPale),
            share("takes it", takes, Tint::First),
        ],
        Headline::Objective(Objective::SinkEveryShip) => vec![
            share("a ship is left", reached.complement(), Tint::Second),
            share("all are sunk", reached, Tint::First),
        ],
        Headline::Objective(Objective::Clear) => {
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
