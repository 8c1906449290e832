//! Every command that uses the store, as data for the front ends.

use std::sync::LazyLock;

use super::{Call, Outcome, defaults, export, import, lines};
use crate::notation::{Parameter, ParameterKind, Refusal};
use crate::question::calculators;

pub(crate) struct StoreCommand {
    /// One word, or a group and its subcommand: `saved add`.
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: Vec<&'static Parameter>,
    pub(super) run: fn(&Call) -> Result<Outcome, Refusal>,
}

static GAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| calculators().iter().map(|game| game.name()).collect());
pub(super) static GAME: LazyLock<Parameter> = LazyLock::new(|| {
    Parameter::required("game", ParameterKind::Choice(&GAMES), "The command that the line is for")
});
pub(super) static ONLY_GAME: LazyLock<Parameter> = LazyLock::new(|| {
    Parameter::optional("game", ParameterKind::Choice(&GAMES), "Only this game (default all)")
});
pub(super) const NAME: Parameter =
    Parameter::required("name", ParameterKind::Text, "The name that stands for the line: Moscow");
pub(super) const LINE: Parameter = Parameter::required(
    "line",
    ParameterKind::Line,
    "What the name stands for, as you would type it in a question: 35 inf 20 art",
);
pub(super) const FILE: Parameter = Parameter::required(
    "file",
    ParameterKind::File,
    "A CSV file: game,name,line, or a sheet of duel profiles or Heroscape cards",
);
pub(super) const SCOPE: Parameter = Parameter::optional(
    "scope",
    ParameterKind::Choice(&["me", "server"]),
    "Whose lines: your own (me, the default) or the server's",
)
.or("me");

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
                summary: "Save every good row of a CSV file",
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
