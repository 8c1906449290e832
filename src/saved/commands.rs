//! Every command that uses the store, as data for the front ends.

use std::sync::LazyLock;

use super::call::{Call, Extras, Outcome};
use super::options::{FILE, GAME, LINE, NAME, ONLY_GAME, SCOPE};
use super::{defaults, import, lines};
use crate::notation::{Input, Names, Parameter, Refusal, Request, quoted};
use crate::store::{Asker, Store};

pub(crate) struct StoreCommand {
    /// One word, or a group and its subcommand: `saved add`.
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: Vec<&'static Parameter>,
    run: fn(&Call) -> Result<Outcome, Refusal>,
}

pub(crate) fn commands() -> &'static [StoreCommand] {
    static COMMANDS: LazyLock<Vec<StoreCommand>> = LazyLock::new(|| {
        vec![
            StoreCommand {
                name: "saved add",
                summary: "Save a line under a name, to type in its place",
                parameters: vec![&GAME, &NAME, &LINE, &SCOPE],
                run: lines::add,
            },
            StoreCommand {
                name: "saved remove",
                summary: "Remove one saved line",
                parameters: vec![&GAME, &NAME, &SCOPE],
                run: lines::remove,
            },
            StoreCommand {
                name: "saved import",
                summary: "Save every good row of a CSV or .xlsx file, or of a pasted table",
                parameters: vec![&FILE, &SCOPE],
                run: import::run,
            },
            StoreCommand {
                name: "saved list",
                summary: "Show the saved lines",
                parameters: vec![&ONLY_GAME, &SCOPE],
                run: lines::list,
            },
            StoreCommand {
                name: "saved export",
                summary: "Give the saved lines as a CSV file",
                parameters: vec![&ONLY_GAME, &SCOPE],
                run: lines::run,
            },
            StoreCommand {
                name: "saved clear",
                summary: "Remove all that is stored for you or for the server, after asking",
                parameters: vec![&ONLY_GAME, &SCOPE],
                run: lines::clear,
            },
            StoreCommand {
                name: "defaults",
                summary: "Show or set the server's editions and activation rules",
                parameters: defaults::parameters(),
                run: defaults::run,
            },
        ]
    });
    &COMMANDS
}

pub(crate) fn find(name: &str) -> Option<&'static StoreCommand> {
    commands().iter().find(|command| command.name == name)
}

/// Runs any of [`commands`], if the asker is allowed to.
pub(crate) fn run(
    store: &Store,
    asker: &Asker,
    request: &Request,
    extras: Extras,
) -> Result<Outcome, Refusal> {
    let command = find(request.command())
        .ok_or_else(|| Refusal::new(format!("{} is not a command.", quoted(request.command()))))?;
    request.check_options(&command.parameters)?;
    let input = Input::new(request, &command.parameters, Names::none(), Input::LONGEST_TYPED_LINE);
    (command.run)(&Call { store, asker, request, input, extras })
}
