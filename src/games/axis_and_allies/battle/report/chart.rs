//! The survivors, from a defender who keeps many to an attacker who does.

use std::cmp::Ordering;

use crate::games::axis_and_allies::battle::odds::Odds;
use crate::report::{Chart, Column, Marker, Plot, Tint, decimal, percent};

pub fn chart(odds: &Odds) -> Chart {
    let columns = odds.margins().map(|(at, chance)| {
        let tint = match at.cmp(&0) {
            Ordering::Less => Tint::Second,
            Ordering::Equal => Tint::Neutral,
            Ordering::Greater => Tint::First,
        };
        Column { at, chance, tint }
    });
    let (median, estimate) = (odds.median_margin(), &odds.metapower);
    let estimated = decimal(estimate.survivors, 1);
    // Where both sides may have survivors, a column is the difference between them.
    let (title, verb) = match odds.undecided.value() > 0.0 {
        true => ("Survivors beyond the other side's", "ahead by"),
        false => ("Survivors", "keeps"),
    };
    let plot = Plot::Columns {
        columns: columns.collect(),
        captions: vec![format!("defender {verb}"), format!("attacker {verb}")],
        markers: vec![
            Marker { at: median as f64, label: format!("median {}", median.abs()) },
            Marker { at: estimate.margin(), label: format!("MetaPower {estimated}") },
        ],
    };
    let alt_text = format!(
        "The chance of each number of survivors, the defender's to the left and the attacker's to \
         the right. The attacker ends with more {} of the time. Median: {}. MetaPower estimates {estimated} for {}.",
        percent(odds.chance_of_margin(|margin| margin > 0)),
        margin_in_words(median),
        estimate.favours.map_or("either side".to_owned(), |side| format!("the {}", side.name())),
    );
    Chart::single(title, plot, alt_text)
}

/// `margin` is the attacker's survivors minus the defender's.
pub fn margin_in_words(margin: i64) -> String {
    match margin.cmp(&0) {
        Ordering::Less => format!("the defender ahead by {}", -margin),
        Ordering::Equal => "neither side ahead".to_owned(),
        Ordering::Greater => format!("the attacker ahead by {margin}"),
    }
}
