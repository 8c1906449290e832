//! From a request to the answer of the command that it names.

use super::{Command, CommandKind, catalogue, help, tables};
use crate::budget::Budget;
use crate::notation::{Input, Name, Refusal, Request, nearest, quoted};
use crate::question::{Answer, LONGEST_CANONICAL_FORM};

/// What a front end knows beyond the request itself.
#[derive(Debug, Clone, Default)]
pub(crate) struct Context {
    /// Saved lines for the game that the request is about.
    pub saved: Vec<Name>,
    /// The server's choices for options that were not typed.
    pub defaults: Vec<ServerDefault>,
    /// The request is a canonical form, whose lines may outgrow what was typed.
    pub is_canonical: bool,
    pub wants_working: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ServerDefault {
    pub game: &'static str,
    pub option: &'static str,
    pub value: String,
}

/// Answers any command that needs no stored data: `duel`, `activate`, `battle`, `survival`,
/// `rank`, `table` or `help`.
///
/// # Errors
///
/// A request that cannot be read, or that outruns the budget, is refused with the reason.
pub fn answer(request: &Request, budget: &Budget) -> Result<Answer, Refusal> {
    answer_in(&Context::default(), request, budget)
}

/// A canonical form may be longer than a typed line, and must still read back when it is pasted.
fn longest_line(context: &Context, request: &Request) -> usize {
    if context.is_canonical || (has_long_line(request) && is_canonical(request)) {
        LONGEST_CANONICAL_FORM
    } else {
        Input::LONGEST_TYPED_LINE
    }
}

pub(crate) fn has_long_line(request: &Request) -> bool {
    request.options().any(|(_, text)| text.chars().count() > Input::LONGEST_TYPED_LINE)
}

fn is_canonical(request: &Request) -> bool {
    let Some(Command { kind: CommandKind::Question(game, calculator), parameters, .. }) =
        catalogue::find(request.command())
    else {
        return false;
    };
    let names = game.names([]);
    let input = Input::new(request, parameters, &names, LONGEST_CANONICAL_FORM);
    calculator.canonical(&input).is_ok_and(|canonical| canonical.to_string() == request.to_string())
}

pub(crate) fn answer_in(
    context: &Context,
    request: &Request,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let command = known_command(request)?;
    let game = command.game(request);
    let mut request = request.clone();
    let mut assumed = Vec::new();
    for default in &context.defaults {
        let applies = game.is_some_and(|game| game.name == default.game)
            && command.reads(&request, default.option);
        if applies && request.get(default.option).is_none() {
            request = request.with(default.option, &default.value);
            assumed.push(format!("{} {} is this server's default", default.option, default.value));
        }
    }

    let names = game.map(|game| game.names(context.saved.clone())).unwrap_or_default();
    let input = Input::new(&request, &command.parameters, &names, longest_line(context, &request));
    let mut answer = match command.kind {
        CommandKind::Question(_, calculator) => {
            calculator.answer(&input, context.wants_working, budget)?
        }
        CommandKind::Listing(_, listing) => (listing.build)(&input, budget)?,
        CommandKind::Table => tables::answer(&input, budget)?.into(),
        CommandKind::Help => help::answer(&input)?.into(),
    };
    answer.report.assumptions.extend(assumed);
    Ok(answer)
}

fn known_command(request: &Request) -> Result<&'static Command, Refusal> {
    let command = catalogue::find(request.command()).ok_or_else(|| {
        let near = nearest(request.command(), catalogue::all().iter().map(|command| command.name));
        Refusal::new(format!("{} is not a command.", quoted(request.command())))
            .suggest(near, "Try `help`.")
    })?;
    match request.options().find(|(name, _)| command.parameter(name).is_none()) {
        Some((name, _)) => {
            let near = nearest(name, command.parameters.iter().map(|parameter| parameter.name));
            let refusal =
                Refusal::new(format!("{} is not an option of `{}`.", quoted(name), command.name));
            Err(refusal.suggest(near, "Try `help`."))
        }
        None => Ok(command),
    }
}
