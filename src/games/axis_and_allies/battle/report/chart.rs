//! How the battle ends, over the survivors: the defender's to the left, the attacker's to the right.

use std::cmp::Ordering;

use super::lead::Lead;
use crate::dice::{Chance, ROUNDING};
use crate::games::axis_and_allies::battle::goal::Goal;
use crate::games::axis_and_allies::battle::odds::Odds;
use crate::games::axis_and_allies::battle::question::Question;
use crate::games::sides::Side;
use crate::report::{Chart, Column, Plot, Share, Tint, percent};

pub fn chart(question: &Question, odds: &Odds, lead: Lead) -> Chart {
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
    let alt_text = format!(
        "A bar of the outcomes: {}. Under it, the chance of each number of survivors. The median has {}.",
        Share::in_words(&shares),
        margin_in_words(odds.median_margin()),
    );
    Chart {
        title: lead.figure(question, odds, percent),
        plots: vec![Plot::Shares(shares), survivors],
        alt_text,
    }
}

/// The defender's is on the left, over its survivors.
fn outcomes(question: &Question, odds: &Odds) -> Vec<Share> {
    let share = |label: &str, chance, tint| Share { label: label.to_owned(), chance, tint };
    let rest = |chance: f64| {
        if chance > ROUNDING { Chance::uncertain(chance, 1.0 - chance) } else { Chance::IMPOSSIBLE }
    };
    let goal = Goal::of(question);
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
