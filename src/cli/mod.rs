//! The terminal front end.

mod arguments;
mod ask;
mod output;
mod progress;
mod saved;

use std::process::ExitCode;

use clap::ArgMatches;
use thiserror::Error;

use crate::notation::Refusal;
use crate::question;
use crate::settings::{SettingError, Settings};
use crate::store::Store;

/// Why a command gave no answer.
#[derive(Debug, Error)]
enum Failure {
    /// What was typed is at fault: exit status 2.
    #[error("{}", output::refusal(.0))]
    Refused(Refusal),
    /// Something else is: exit status 1.
    #[error("{0}")]
    Trouble(String),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal.store_failure() {
            Some(detail) => Self::Trouble(format!("{refusal}\n{detail}")),
            None => Self::Refused(refusal),
        }
    }
}

impl From<SettingError> for Failure {
    fn from(error: SettingError) -> Self {
        Self::Trouble(error.to_string())
    }
}

/// Runs the binary on this process's arguments.
pub fn run() -> ExitCode {
    let matches = arguments::definition().get_matches();
    let (name, matches) = matches.subcommand().expect("clap requires a subcommand");
    let settings = Settings::load();
    let ended = match name {
        #[cfg(feature = "bot")]
        arguments::SERVE => crate::discord::serve(&settings).map_err(Failure::from),
        _ => dispatch(name, matches, &settings).map(|()| ExitCode::SUCCESS),
    };
    ended.unwrap_or_else(|failure| {
        eprintln!("{failure}");
        match failure {
            Failure::Refused(_) => ExitCode::from(2),
            Failure::Trouble(_) => ExitCode::FAILURE,
        }
    })
}

fn dispatch(name: &str, matches: &ArgMatches, settings: &Settings) -> Result<(), Failure> {
    let store = Store::new(settings.database()?);
    if let Some(command) = question::command(name) {
        return ask::run(command, matches, &store);
    }
    if let Some((command, matches)) = saved::command(name, matches) {
        return saved::run(command, matches, &store);
    }
    match name {
        saved::BACKUP => saved::back_up(matches, &store),
        arguments::COMPLETIONS => output::print(&arguments::completions(matches)),
        #[cfg(feature = "bot")]
        arguments::HEALTH => crate::discord::check_health(settings).map_err(Failure::Trouble),
        _ => unreachable!("clap accepts only the subcommands that it was given"),
    }
}
