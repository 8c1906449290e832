//! Steps that figures and attacks both take.

use crate::notation::{Quote, Refusal, tidy};

/// Fills a place that may be filled only once.
pub fn set_once<T>(
    place: &mut Option<T>,
    value: T,
    quote: &Quote,
    what: &str,
) -> Result<(), Refusal> {
    match place.replace(value) {
        Some(_) => Err(given_twice(quote, what)),
        None => Ok(()),
    }
}

pub fn given_twice(quote: &Quote, what: &str) -> Refusal {
    quote.refuse(format!("gives the {what} a second time")).fix("Keep one of the two.")
}

/// Free text as a canonical form will give it back.
pub fn label(text: &str) -> String {
    tidy(&text.replace(':', ": ").replace(['{', '}', '='], " "))
}
