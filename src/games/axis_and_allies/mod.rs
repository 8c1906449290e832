//! Axis & Allies, in seven editions.

pub mod battle;
mod notation;
mod raid;
mod rules;

use crate::question::{Calculator, Game};

pub static GAME: Game = Game {
    name: "battle",
    title: "Axis & Allies",
    calculators: &[&battle::Battle, &raid::Raid],
    listings: &[],
    tables: battle::TABLES,
    help: &[battle::BATTLE, battle::BEST_PLAY, battle::LANDINGS, raid::TOPIC, battle::METAPOWER],
    keywords: |line| match raid::Raid::PARAMETERS.contains(&line) {
        true => raid::keywords(line),
        false => battle::keywords(line),
    },
    built_in_names: || &[],
    resolve: notation::resolve,
    keyword_length: |line| line.keyword_length(&notation::VOCABULARY),
    reserved_words: "infantry inf artillery art mech tank aa fighter ftr tac bomber bmb \
        submarine sub transport trn destroyer dd cruiser ca carrier cv battleship bb then",
};
