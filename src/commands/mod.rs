//! Every command that needs no store: the games' own, and `odds`, `table` and `help`.

mod catalogue;
mod complete;
mod context;
mod help;
mod inline_options;
mod odds;
mod swap;
mod tables;

pub(crate) use catalogue::{Command, CommandKind, all, calculator, find};
pub(crate) use complete::{Slot, completions};
pub(crate) use context::{Context, SavedNames, ServerDefault, Unread, has_long_line};
pub(crate) use help::TOPIC;
pub(crate) use odds::QUESTION;
pub(crate) use swap::{can_swap, swapped};

use crate::budget::Budget;
use crate::notation::{Refusal, Request, nearest, quoted};
use crate::question::Answer;

/// Answers any command that needs no stored data: `odds`, a game's question such as `duel` or
/// `battle`, `rank`, `table` or `help`.
///
/// # Errors
///
/// A request that cannot be read, or that outruns the budget, is refused with the reason.
pub fn answer(request: &Request, budget: &Budget) -> Result<Answer, Refusal> {
    answer_in(&Context::default(), request, budget)
}

pub(crate) fn answer_in(
    context: &Context,
    request: &Request,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let command = known_command(request)?;
    let read = context.read(command, request, |input| match command.kind {
        CommandKind::Question(_, calculator) => {
            calculator.answer(input, context.wants_working, budget)
        }
        CommandKind::Listing(_, listing) => (listing.build)(input, budget),
        CommandKind::Odds => {
            let question = odds::find(context, request, catalogue::all())?;
            answer_in(context, &question, budget)
        }
        CommandKind::Table => tables::answer(input, budget).map(Answer::from),
        CommandKind::Help => help::answer(input).map(Answer::from),
    })?;
    let mut answer = read.value;
    let noted = read
        .defaults_used
        .iter()
        .map(|default| format!("{} is this server's default", default.option));
    answer.facts.footer.extend(noted);
    Ok(answer)
}

fn known_command(request: &Request) -> Result<&'static Command, Refusal> {
    let command = catalogue::find(request.command()).ok_or_else(|| {
        let near = nearest(request.command(), catalogue::all().iter().map(|command| command.name));
        Refusal::new(format!("{} is not a command.", quoted(request.command())))
            .suggest(near, "Try `/help`.")
    })?;
    match request.options().find(|(name, _)| command.parameter(name).is_none()) {
        Some((name, _)) => {
            let near = nearest(name, command.parameters.iter().map(|parameter| parameter.name));
            let refusal =
                Refusal::new(format!("{} is not an option of `{}`.", quoted(name), command.name));
            Err(refusal.suggest(near, "Try `/help`."))
        }
        None => Ok(command),
    }
}
