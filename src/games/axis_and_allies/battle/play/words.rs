//! An order of loss, in words that a player can follow at the table.

use crate::games::axis_and_allies::battle::question::Question;
use crate::games::axis_and_allies::rules::{Entry, Losses, Run};
use crate::games::sides::Side;
use crate::report::counted;

pub const CHEAPEST_IN_WORDS: &str = "lose the cheapest first";
/// An order that names more runs than this is too much to remember.
const MOST_IN_WORDS: usize = 4;

/// How `side` takes its casualties in a battle with fixed orders.
pub fn in_words(orders: &Question, side: Side) -> String {
    let in_general = || {
        let kept = orders.keep_land.filter(|kept| side == Side::Attacker && *kept > 0);
        let keeping = kept.map(|kept| {
            format!(", and keep {} to the end", counted(kept, "land unit", "land units"))
        });
        match orders.losses[side] {
            Losses::Weakest => format!("lose the weakest first{}", keeping.unwrap_or_default()),
            _ => "lose units in the order under Details".to_owned(),
        }
    };
    let sparing =
        if orders.spares_carriers[side] { ", leaving the carriers undamaged" } else { "" };
    order_in_words(orders, side, &orders.kept_runs(side)).unwrap_or_else(in_general) + sparing
}

/// `None` if it would take too many.
fn order_in_words(question: &Question, side: Side, runs: &[Run]) -> Option<String> {
    let (losses, units) =
        (Losses::shortest(runs, question.rules(), side), question.units_at_risk(side));
    let entries = losses.entries();
    let name = |entry: &Entry| match entry.count {
        Some(count) => entry.unit.counted(count),
        None if units[entry.unit] == 1 => format!("the {}", entry.unit.name()),
        None => entry.unit.plural().to_owned(),
    };
    let names = |is_last| {
        entries.iter().filter(|entry| entry.is_last == is_last).map(name).collect::<Vec<_>>()
    };
    let first = match names(false).split_first() {
        None => None,
        Some((only, [])) => Some(format!("lose {only} first")),
        Some((first, then)) => Some(format!("lose {first} first, then {}", then.join(", "))),
    };
    let last = match names(true).split_last() {
        None => None,
        Some((only, [])) => Some(format!("keep {only} to the end")),
        Some((last, before)) => {
            Some(format!("keep {} and, last of all, {last}", before.join(", ")))
        }
    };
    (entries.len() <= MOST_IN_WORDS).then(|| match (first, last) {
        (Some(first), Some(last)) => format!("{first}, and {last}"),
        (first, last) => first.or(last).unwrap_or_else(|| CHEAPEST_IN_WORDS.to_owned()),
    })
}
