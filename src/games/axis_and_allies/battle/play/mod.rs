//! Makes the choices that a question leaves open: what to buy, what to lose and when to leave.

mod advice;
mod casualties;
mod changes;
mod orders;
mod purchase;
mod words;

pub use advice::{Advice, RetreatRule};
pub use casualties::{Play, with_counter};
pub use purchase::with_best_purchase;
pub use words::{CHEAPEST_IN_WORDS, in_words};
