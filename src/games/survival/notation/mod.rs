//! Reading a figure and a run of attacks.

mod attacks;
mod figure;
mod powers;
mod words;

pub(super) use attacks::read_attacks;
pub(super) use figure::read_figure;
pub(super) use words::{is_notation, keywords};

use super::question::{Attack, written};
use crate::notation::{Line, Quote, Refusal, tidy};

/// A line to save is a card or a run of attacks. If it is neither, the reading that got further
/// names the fault.
pub(super) fn resolve(line: &Line) -> Result<String, Refusal> {
    let as_card = match read_figure(line) {
        Ok(figure) => return Ok(figure.card().to_string()),
        Err(refusal) => refusal,
    };
    let start = |refusal: &Refusal| refusal.span().map(|span| span.start);
    match read_attacks(line) {
        Ok(attacks) => Ok(written(&attacks.iter().map(Attack::unnamed).collect::<Vec<_>>())),
        Err(as_attacks) if !words::has_defense(line) && start(&as_attacks) > start(&as_card) => {
            Err(as_attacks)
        }
        Err(_) => Err(as_card),
    }
}

/// Fills a place that may be filled only once.
fn set_once<T>(place: &mut Option<T>, value: T, quote: &Quote, what: &str) -> Result<(), Refusal> {
    match place.replace(value) {
        Some(_) => Err(given_twice(quote, what)),
        None => Ok(()),
    }
}

fn given_twice(quote: &Quote, what: &str) -> Refusal {
    quote.refuse(format!("gives the {what} a second time")).fix("Keep one of the two.")
}

/// Free text as a canonical form will give it back.
fn label(text: &str) -> String {
    tidy(&text.replace(':', ": ").replace(['{', '}', '='], " "))
}
