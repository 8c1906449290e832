//! Autocomplete on the options that hold a line.

use std::time::{Duration, Instant};

use serenity::all::CreateAutocompleteResponse;
use tokio::time::timeout;

use super::slash::Sent;
use crate::discord::bot::Invocation;
use crate::discord::metrics::Outcome;
use crate::notation::{Name, Parameter, Request};
use crate::question::Game;
use crate::saved;
use crate::{commands, games};

const MOST_CHOICES: usize = 25;
const LONGEST_CHOICE: usize = 100;
/// It cannot be deferred, so if the store is slow the choices go without saved names.
const LONGEST_LOOKUP: Duration = Duration::from_secs(1);

pub(in crate::discord) async fn autocomplete(
    invocation: Invocation<'_>,
    typed: &str,
) -> CreateAutocompleteResponse {
    let (bot, arrived) = (invocation.framework.user_data, Instant::now());
    let Sent { player, request, .. } = Sent::read(invocation);
    let focused =
        invocation.interaction.data.autocomplete().and_then(|option| line(&request, option.name));
    let Some((game, parameter)) = focused else { return CreateAutocompleteResponse::new() };

    let (store, text) = (bot.store.clone(), typed.to_owned());
    let with_names = bot.pool.lookup.run(player.id, move || {
        suggestions(game, parameter, &text, saved::names(&store, &player.asker, game.name))
    });
    let lines = match timeout(LONGEST_LOOKUP, with_names).await {
        Ok(Ok(lines)) => lines,
        _ => suggestions(game, parameter, typed, Vec::new()),
    };
    bot.metrics.record("autocomplete", Outcome::Answered, arrived.elapsed());
    lines.into_iter().fold(CreateAutocompleteResponse::new(), |choices, line| {
        choices.add_string_choice(line.clone(), line)
    })
}

/// The game and the kind of line that an option holds.
fn line(request: &Request, option: &str) -> Option<(&'static Game, &'static Parameter)> {
    let Some(command) = commands::find(request.command()) else {
        let game = games::find(request.get("game")?)?;
        return Some((game, game.parameters().next()?));
    };
    let game = command.game(request).or_else(|| {
        games::ALL
            .into_iter()
            .find(|game| game.parameters().any(|parameter| parameter.name == option))
    })?;
    Some((game, command.parameter(option)?))
}

/// A choice replaces the whole line, so one that is too long for Discord is left out, never cut.
pub(crate) fn suggestions(
    game: &Game,
    parameter: &'static Parameter,
    typed: &str,
    saved: Vec<Name>,
) -> Vec<String> {
    let fits =
        |line: &String| !line.trim().is_empty() && line.encode_utf16().count() <= LONGEST_CHOICE;
    if typed.chars().count() > LONGEST_CHOICE {
        return Vec::new();
    }
    // Enter picks the first choice, so that one is the line as it stands.
    let lines =
        [typed.to_owned()].into_iter().chain(commands::completions(game, parameter, typed, saved));
    let mut offered = Vec::new();
    for line in lines.filter(fits) {
        if offered.len() < MOST_CHOICES && !offered.contains(&line) {
            offered.push(line);
        }
    }
    offered
}
