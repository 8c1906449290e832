//! Questions asked with the asker's saved lines and the server's defaults.

use super::defaults;
use crate::budget::Budget;
use crate::notation::{Name, Names, Refusal, Request, Source};
use crate::question::{self, Answer, Calculator, Context};
use crate::store::{Asker, Failure, Records, Scope, Store};

/// Answers any of [`question::commands`]. If the store fails it answers without, and says so.
pub(crate) fn answer(
    store: &Store,
    asker: &Asker,
    request: &Request,
    mut context: Context,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let game = question::command(request.command()).and_then(|command| command.game(request));
    let loaded = game.map_or(Ok(()), |game| load(store, asker, game.name(), &mut context));
    let answer = question::answer_in(&context, request, budget);
    let Err(Failure { cause, detail: _detail }) = loaded else { return answer };
    #[cfg(feature = "bot")]
    tracing::warn!(detail = %_detail, "answering without the store");
    let unread = format!("saved lines or defaults were read, because {cause}");
    match answer {
        Ok(mut answer) => {
            answer.report.assumptions.push(format!("no {unread}"));
            Ok(answer)
        }
        Err(refusal) => {
            let advice = refusal.advice().map(|advice| format!("{advice} ")).unwrap_or_default();
            Err(refusal.fix(format!("{advice}No {unread}.")))
        }
    }
}

/// The saved names that the asker can use in `game`, or none if the store fails.
pub(crate) fn names(store: &Store, asker: &Asker, game: &str) -> Vec<Name> {
    let saved = store.read(|records| saved_names(records, asker, game)).unwrap_or_default();
    Names::new(saved).iter().cloned().collect()
}

/// Every name that the asker could type in `game`, built-in ones included.
pub(super) fn all_names(
    store: &Store,
    asker: &Asker,
    game: &dyn Calculator,
) -> Result<Names, Failure> {
    let saved = store.read(|records| saved_names(records, asker, game.name()))?;
    Ok(Names::new(saved.into_iter().chain(game.built_in_names())))
}

fn load(store: &Store, asker: &Asker, game: &str, context: &mut Context) -> Result<(), Failure> {
    (context.saved, context.defaults) = store.read(|records| {
        let mut in_force = Vec::new();
        for scope in asker.scopes() {
            in_force
                .extend(records.defaults(scope, Some(game))?.iter().filter_map(defaults::known));
        }
        Ok((saved_names(records, asker, game)?, in_force))
    })?;
    Ok(())
}

fn saved_names(records: &Records, asker: &Asker, game: &str) -> rusqlite::Result<Vec<Name>> {
    let mut names = Vec::new();
    for scope in asker.scopes() {
        let lines = records.lines(scope, Some(game))?.into_iter();
        names.extend(lines.map(|saved| Name::new(saved.name, saved.line, source(scope))));
    }
    Ok(names)
}

pub(super) fn source(scope: Scope) -> Source {
    match scope {
        Scope::User(_) => Source::Mine,
        Scope::Server(_) => Source::Server,
    }
}
