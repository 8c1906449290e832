//! What is the same for every question: the contract that a game meets, `?`, alternatives and `got`.

mod alternatives;
mod answer;
mod any_calculator;
mod calculator;
mod decision;
mod finder;
mod game;
mod luck;
mod peak;
mod search;
mod single;

pub use answer::Answer;
pub(crate) use any_calculator::{AnyCalculator, LONGEST_CANONICAL_FORM};
pub(crate) use calculator::{Calculator, Estimate, Luck, Mean, Standing};
pub(crate) use game::{Game, HelpTopic, Listing, ReferenceTable};
