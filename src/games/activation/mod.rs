//! Games in which a unit must pass a roll before it acts.

mod activate;
mod notation;
mod rules;

use crate::question::Game;

pub static GAME: Game = Game {
    name: "activate",
    title: "Activation rolls",
    calculators: &[&activate::Activate],
    listings: &[],
    tables: activate::TABLES,
    help: activate::TOPICS,
    keywords: |_| notation::keywords(),
    built_in_names: || &[],
    resolve: notation::resolve,
    keyword_length: |line| line.keyword_length(&notation::VOCABULARY),
    reserved_words: "units orders dice sr ld cmd q",
};
