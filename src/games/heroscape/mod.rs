//! Heroscape.

mod matchup;
mod notation;
mod notes;
mod numbers;
mod rank;
mod rules;
mod survival;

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
    is_notation: notation::is_notation,
};

#[cfg(test)]
mod tests;
