//! Every command that uses the store, and its options, as data for the front ends.

use std::sync::LazyLock;

use super::call::{Call, Extras, Outcome};
use super::{defaults, export, import, lines};
use crate::games;
use crate::notation::{
    Choice, Input, Names, Parameter, ParameterKind, Refusal, Request, choice, line, quoted, text,
};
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
                run: export::run,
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

static GAMES: LazyLock<Vec<Choice>> =
    LazyLock::new(|| games::ALL.iter().map(|game| Choice::new(game.name, game.title)).collect());
pub(super) static GAME: LazyLock<Parameter> =
    LazyLock::new(|| choice(&GAMES, "The game that the line is for").named("game").required());
pub(super) static ONLY_GAME: LazyLock<Parameter> =
    LazyLock::new(|| choice(&GAMES, "Only this game (default all)").named("game"));
pub(super) const NAME: Parameter =
    text("The name that stands for the line: Moscow").named("name").required();
pub(super) const LINE: Parameter =
    line("What the name stands for, as you would type it in a question: 35 inf 20 art", Vec::new)
        .named("line")
        .required();
pub(super) const FILE: Parameter = Parameter::new(
    ParameterKind::File,
    "A CSV or .xlsx file: game,name,line, or a sheet of duel profiles or Heroscape cards",
)
.named("file")
.required();
pub(super) const SCOPE: Parameter = choice(
    &[Choice::new("me", "My own"), Choice::new("server", "This server's")],
    "Whose lines: your own (me, the default) or the server's",
)
.named("scope")
.or("me");
