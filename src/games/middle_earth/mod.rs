//! The Middle-earth Strategy Battle Game.

mod cast;
mod courage;
mod duel;
mod help;
mod notation;
mod rules;
mod shoot;
mod solver;
mod unused;
mod wording;

#[cfg(feature = "terminal")]
pub(crate) use notation::{is_a_stat, wargear};

use crate::question::{Game, topics};

pub static GAME: Game = Game {
    name: rules::GAME_NAME,
    title: "Middle-earth",
    calculators: &[&duel::DUEL, &shoot::SHOOT, &cast::CAST, &courage::COURAGE],
    listings: &[],
    tables: duel::TABLES,
    help: topics!["duel", "duel-rules", "shoot", "cast", "courage"],
    help_list: help::list,
    built_in_names: || &[],
    resolve: notation::resolve,
    keyword_length: |line| line.keyword_length(&notation::VOCABULARY),
    reserved_words: "fight f strength s defence defense d attacks a wounds w might m will fate courage c",
};
