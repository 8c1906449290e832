//! The Middle-earth Strategy Battle Game.

mod duel;
mod notation;
mod rules;

use crate::question::Game;

pub static GAME: Game = Game {
    name: "duel",
    title: "Middle-earth",
    calculators: &[&duel::Duel],
    listings: &[],
    tables: duel::TABLES,
    help: duel::TOPICS,
    keywords: |_| notation::keywords(),
    built_in_names: || &[],
    resolve: notation::resolve,
    is_notation: notation::is_notation,
};
