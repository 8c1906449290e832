//! The list of commands.

use std::sync::LazyLock;

use super::{Command, CommandKind, help, odds, tables};
use crate::games;
use crate::question::AnyCalculator;

pub(crate) fn all() -> &'static [Command] {
    static ALL: LazyLock<Vec<Command>> = LazyLock::new(|| {
        let questions = games::ALL.iter().flat_map(|game| {
            game.calculators.iter().map(|calculator| Command {
                name: calculator.about().name,
                summary: calculator.about().summary,
                parameters: calculator.parameters(),
                kind: CommandKind::Question(game, *calculator),
            })
        });
        let listings = games::ALL.iter().flat_map(|game| {
            game.listings.iter().map(|listing| Command {
                name: listing.name,
                summary: listing.summary,
                parameters: listing.parameters.to_vec(),
                kind: CommandKind::Listing(game, listing),
            })
        });
        let shared = [
            Command {
                name: "table",
                summary: "Show a reference table",
                parameters: tables::parameters(),
                kind: CommandKind::Table,
            },
            Command {
                name: "help",
                summary: "What to type, with examples to copy",
                parameters: vec![&help::TOPIC],
                kind: CommandKind::Help,
            },
        ];
        let odds = Command {
            name: "odds",
            summary: "Ask any question in one box, such as: 6 inf 2 art vs 8 inf",
            parameters: vec![&odds::QUESTION],
            kind: CommandKind::Odds,
        };
        [odds].into_iter().chain(questions).chain(listings).chain(shared).collect()
    });
    &ALL
}

pub(crate) fn find(name: &str) -> Option<&'static Command> {
    all().iter().find(|command| command.name == name)
}

/// The calculator behind a command, if the command is a question.
#[cfg_attr(not(feature = "bot"), allow(dead_code))]
pub(crate) fn calculator(command: &str) -> Option<&'static dyn AnyCalculator> {
    match find(command)?.kind {
        CommandKind::Question(_, calculator) => Some(calculator),
        _ => None,
    }
}
