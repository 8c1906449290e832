//! One run of a command: who asks, what for, and what they may reach.

use super::{check, options};
use crate::games;
use crate::notation::{Choice, Input, Refusal, Request};
use crate::question::Game;
use crate::report::Report;
use crate::store::{Asker, Scope, Store};

/// The parts of a request that are not text.
#[derive(Debug, Clone, Default)]
pub(crate) struct Extras {
    /// The contents of the `file` option.
    pub file: Option<Vec<u8>>,
    /// The asker has agreed to an [`Outcome::Confirm`].
    pub confirmed: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Outcome {
    Done(Report),
    File {
        report: Report,
        name: String,
        bytes: Vec<u8>,
    },
    /// Nothing was done. If the asker agrees, run the same request again as confirmed.
    Confirm(Report),
}

/// One run of a command.
pub(super) struct Call<'a> {
    pub store: &'a Store,
    pub asker: &'a Asker,
    pub request: &'a Request,
    pub input: Input<'a>,
    pub extras: Extras,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Change,
}

impl Call<'_> {
    /// The `game` option of a command that requires it.
    pub fn game(&self) -> Result<&'static Game, Refusal> {
        check::game(self.input.get::<Choice>(&options::GAME)?.value)
    }

    pub fn game_filter(&self) -> Result<Option<&'static str>, Refusal> {
        let name = self.input.get::<Option<Choice>>(&options::ONLY_GAME)?.map(|it| it.value);
        Ok(name.and_then(games::find).map(|game| game.name))
    }

    pub fn scope(&self, access: Access) -> Result<Scope, Refusal> {
        match self.input.get::<Choice>(&options::SCOPE)?.value {
            "server" => self.server(access, "lines"),
            _ => Ok(Scope::User(self.asker.user)),
        }
    }

    /// `things` are what the asker wants of it: "lines" or "defaults".
    pub fn server(&self, access: Access, things: &str) -> Result<Scope, Refusal> {
        let server = self.asker.server.ok_or_else(|| {
            Refusal::new(format!("A server's {things} can be reached only from that server."))
                .fix("Run this in one of its channels.")
        })?;
        if access == Access::Change && !server.can_manage {
            let problem =
                format!("Changing the server's {things} takes the Manage Server permission.");
            return Err(Refusal::new(problem).fix("Ask someone who has it."));
        }
        Ok(Scope::Server(server.id))
    }
}

/// Ends a phrase such as "3 lines saved for".
pub(super) fn owner(scope: Scope) -> &'static str {
    match scope {
        Scope::User(_) => "you",
        Scope::Server(_) => "this server",
    }
}
