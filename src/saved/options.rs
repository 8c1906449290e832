//! The options of the `saved` commands.

use std::sync::LazyLock;

use crate::games;
use crate::notation::{Choice, Parameter, ParameterKind, choice, line, text};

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
