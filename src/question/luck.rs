//! `got`: how unusual a real result was.

use super::Luck;
use crate::report::{bold, percent_with_odds};

const UNUSUAL: f64 = 0.2;
const RARE: f64 = 0.05;

pub(super) fn verdict(luck: &Luck) -> String {
    let Luck { at_most, at_least, result, higher_favours } = luck;
    let is_high = at_least.value() < at_most.value();
    let (tail, word) = if is_high { (at_least, "lucky") } else { (at_most, "unlucky") };
    let verdict = match tail.value() {
        _ if tail.is_impossible() => "impossible under these rules".to_owned(),
        ..RARE => format!("very {word} for {higher_favours}"),
        ..UNUSUAL => format!("{word} for {higher_favours}"),
        _ => "nothing unusual".to_owned(),
    };
    format!(
        "Got {result}: {}. That or worse {}, that or better {}",
        bold(verdict),
        percent_with_odds(*at_most),
        percent_with_odds(*at_least)
    )
}
