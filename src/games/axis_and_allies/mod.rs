//! Axis & Allies, in six editions.

pub mod battle;
mod notation;
mod rules;

use crate::question::Game;

pub static GAME: Game = Game {
    name: "battle",
    title: "Axis & Allies",
    calculators: &[&battle::Battle],
    listings: &[],
    tables: battle::TABLES,
    help: battle::TOPICS,
    keywords: battle::keywords,
    built_in_names: || &[],
    resolve: notation::resolve,
    is_notation: notation::is_notation,
};
