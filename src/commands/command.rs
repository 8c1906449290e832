//! One command, as data for the front ends.

use super::tables;
use crate::games;
use crate::notation::{Parameter, Request};
use crate::question::{AnyCalculator, Game, Listing};

pub(crate) struct Command {
    pub name: &'static str,
    #[cfg_attr(not(feature = "terminal"), allow(dead_code))]
    pub summary: &'static str,
    pub parameters: Vec<&'static Parameter>,
    pub kind: CommandKind,
}

#[derive(Clone, Copy)]
pub(crate) enum CommandKind {
    Question(&'static Game, &'static dyn AnyCalculator),
    Listing(&'static Game, &'static Listing),
    Odds,
    Table,
    Help,
}

impl Command {
    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters.iter().copied().find(|parameter| parameter.name == name)
    }

    /// The game whose names and defaults apply to `request`.
    pub fn game(&self, request: &Request) -> Option<&'static Game> {
        match self.kind {
            CommandKind::Question(game, _) | CommandKind::Listing(game, _) => Some(game),
            CommandKind::Table => tables::chosen(request).map(|chosen| chosen.game),
            CommandKind::Odds | CommandKind::Help => None,
        }
    }

    /// Every game whose names and defaults `request` might need.
    #[cfg_attr(not(feature = "terminal"), allow(dead_code))]
    pub fn games(&self, request: &Request) -> Vec<&'static Game> {
        match self.kind {
            CommandKind::Odds => games::ALL.into(),
            _ => self.game(request).into_iter().collect(),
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
