//! Heroscape.

mod matchup;
mod notation;
mod notes;
mod numbers;
mod rank;
mod rules;
mod survival;

#[cfg(feature = "terminal")]
pub use self::notation::{Comparison, Completed, completed};
use crate::games::sides::Side;
use crate::question::Game;

pub static GAME: Game = Game {
    name: "survival",
    title: "Heroscape",
    calculators: &[&survival::Survival, &matchup::Matchup],
    listings: &[rank::RANK],
    tables: survival::TABLES,
    help: &[survival::SURVIVAL_HELP, matchup::HELP, survival::POWERS_HELP, survival::RANK_HELP],
    keywords: |line| match matchup::is_a_side(line) {
        true => notation::keywords(&Side::BOTH),
        false => notation::keywords(&[survival::side_of(line)]),
    },
    built_in_names: rules::built_in_names,
    resolve: notation::resolve,
    keyword_length: |line| line.keyword_length(&notation::VOCABULARY),
    reserved_words: "defense defence def d life l wounds w figures attack a move range points dice",
};

#[cfg(test)]
mod tests;
