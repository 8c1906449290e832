//! The options of the `saved` commands.

use std::sync::LazyLock;

use crate::games;
use crate::notation::{Choice, Parameter, ParameterKind};

static GAMES: LazyLock<Vec<Choice>> =
    LazyLock::new(|| games::ALL.iter().map(|game| Choice::new(game.name, game.title)).collect());
pub(super) static GAME: LazyLock<Parameter> = LazyLock::new(|| {
    Parameter::required("game", ParameterKind::Choice(&GAMES), "The game that the line is for")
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
    "A CSV or .xlsx file: game,name,line, or a sheet of duel profiles or Heroscape cards",
);
pub(super) const SCOPE: Parameter = Parameter::optional(
    "scope",
    ParameterKind::Choice(&[Choice::new("me", "My own"), Choice::new("server", "This server's")]),
    "Whose lines: your own (me, the default) or the server's",
)
.or("me");
