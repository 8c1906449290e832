//! The commands that use the store, for any front end. Every call here blocks.

mod check;
mod commands;
mod defaults;
mod export;
mod import;
mod lines;
mod lookup;
mod roster;

pub(crate) use commands::{StoreCommand, commands};
pub(crate) use lookup::{Lookup, names};
pub(crate) use roster::{LARGEST_FILE, Roster};

use crate::notation::{Input, Names, Refusal, Request, shorten, tidy};
use crate::question::{self, Calculator};
use crate::report::Report;
use crate::store::{Asker, Scope, Store};

/// What a request's text cannot carry.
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
struct Call<'a> {
    store: &'a Store,
    asker: &'a Asker,
    request: &'a Request,
    input: Input<'a>,
    extras: Extras,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Change,
}

/// Runs any of [`commands`], if the asker is allowed to.
pub(crate) fn run(
    store: &Store,
    asker: &Asker,
    request: &Request,
    extras: Extras,
) -> Result<Outcome, Refusal> {
    let command = commands().iter().find(|command| command.name == request.command());
    let command = command
        .ok_or_else(|| Refusal::new(format!("{} is not a command.", quoted(request.command()))))?;
    let is_known = |option: &str| command.parameters.iter().any(|known| known.name == option);
    if let Some((option, _)) = request.options().find(|(option, _)| !is_known(option)) {
        let problem = format!("{} is not an option of `{}`.", quoted(option), command.name);
        return Err(Refusal::new(problem));
    }
    let input = Input::new(request, &command.parameters, Names::none(), Input::LONGEST_TYPED_LINE);
    (command.run)(&Call { store, asker, request, input, extras })
}

impl Call<'_> {
    /// The `game` option of a command that requires it.
    fn game(&self) -> Result<&'static dyn Calculator, Refusal> {
        check::game(&self.input.choice::<String>(&commands::GAME)?)
    }

    fn game_filter(&self) -> Result<Option<&'static str>, Refusal> {
        let name = self.input.optional_choice::<String>(&commands::ONLY_GAME)?;
        Ok(name.and_then(|name| question::calculator(&name)).map(Calculator::name))
    }

    fn scope(&self, access: Access) -> Result<Scope, Refusal> {
        match self.input.choice::<String>(&commands::SCOPE)?.as_str() {
            "server" => self.server(access, "lines"),
            _ => Ok(Scope::User(self.asker.user)),
        }
    }

    /// `things` are what the asker wants of it: "lines" or "defaults".
    fn server(&self, access: Access, things: &str) -> Result<Scope, Refusal> {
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
fn owner(scope: Scope) -> &'static str {
    match scope {
        Scope::User(_) => "you",
        Scope::Server(_) => "this server",
    }
}

fn quoted(typed: &str) -> String {
    format!("`{}`", shorten(&tidy(typed), 80))
}

#[cfg(test)]
mod tests;
