//! Heroscape.

mod notation;
mod rank;
mod rules;
mod survival;

use crate::question::Game;

pub static GAME: Game = Game {
    name: "survival",
    title: "Heroscape",
    calculators: &[&survival::Survival],
    listings: &[rank::RANK],
    tables: survival::TABLES,
    help: survival::TOPICS,
    keywords: |line| notation::keywords(survival::side_of(line)),
    built_in_names: rules::built_in_names,
    resolve: notation::resolve,
    is_notation: notation::is_notation,
};

#[cfg(test)]
mod tests;
