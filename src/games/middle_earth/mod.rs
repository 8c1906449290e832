//! The Middle-earth Strategy Battle Game.

mod cast;
mod courage;
mod duel;
mod not_counted;
mod notation;
mod rules;
mod shoot;
mod solver;
mod unused;
mod wording;

#[cfg(feature = "terminal")]
pub(crate) use notation::{is_a_stat, wargear};

use self::rules::Role;
use crate::notation::Parameter;
use crate::question::Game;

pub static GAME: Game = Game {
    name: rules::GAME_NAME,
    title: "Middle-earth",
    calculators: &[&duel::Duel, &shoot::Shoot, &cast::Cast, &courage::Courage],
    listings: &[],
    tables: duel::TABLES,
    help: &[duel::NOTATION, duel::RULES, shoot::HELP, cast::HELP, courage::HELP],
    keywords: |line| notation::keywords(role_of(line)),
    built_in_names: || &[],
    resolve: notation::resolve,
    keyword_length: |line| line.keyword_length(&notation::VOCABULARY),
    reserved_words: "fight f strength s defence defense d attacks a wounds w might m will fate courage c",
};

fn role_of(line: &Parameter) -> Role {
    let mut lines = shoot::LINES.iter().chain(cast::LINES).chain(courage::LINES);
    lines.find(|(known, _)| *known == line).map_or(Role::Fighter, |(_, role)| *role)
}
