//! Every command that needs no store, as data for the front ends.

use std::sync::LazyLock;

use super::{Calculator, calculators, help, tables};
use crate::games::Listing;
use crate::notation::{Parameter, Request};

pub(crate) struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: Vec<&'static Parameter>,
    pub kind: CommandKind,
}

#[derive(Clone, Copy)]
pub(crate) enum CommandKind {
    Question(&'static dyn Calculator),
    Listing(&'static dyn Calculator, &'static Listing),
    Table,
    Help,
}

pub(crate) fn commands() -> &'static [Command] {
    static COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| {
        let questions = calculators().iter().map(|game| Command {
            name: game.name(),
            summary: game.summary(),
            parameters: game.parameters(),
            kind: CommandKind::Question(*game),
        });
        let listings = calculators().iter().flat_map(|game| {
            game.listings().iter().map(|listing| Command {
                name: listing.name,
                summary: listing.summary,
                parameters: listing.parameters.to_vec(),
                kind: CommandKind::Listing(*game, listing),
            })
        });
        questions.chain(listings).chain([tables::command(), help::command()]).collect()
    });
    &COMMANDS
}

pub(crate) fn command(name: &str) -> Option<&'static Command> {
    commands().iter().find(|command| command.name == name)
}

impl Command {
    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters.iter().copied().find(|parameter| parameter.name == name)
    }

    /// The game whose names and defaults apply to `request`.
    pub fn game(&self, request: &Request) -> Option<&'static dyn Calculator> {
        match self.kind {
            CommandKind::Question(game) | CommandKind::Listing(game, _) => Some(game),
            CommandKind::Table => tables::chosen(request).map(|chosen| chosen.game),
            CommandKind::Help => None,
        }
    }

    /// Whether the answer to `request` depends on this option.
    pub(super) fn reads(&self, request: &Request, option: &str) -> bool {
        match self.kind {
            CommandKind::Table => {
                tables::chosen(request).is_some_and(|chosen| chosen.reads(option))
            }
            _ => self.parameter(option).is_some(),
        }
    }
}
