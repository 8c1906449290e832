//! The terminal front end.

mod arguments;
mod ask;
mod definition;
mod failure;
mod output;
mod progress;
mod saved;

use std::process::ExitCode;

use clap::ArgMatches;

use self::failure::Failure;
use crate::commands;
use crate::settings::Settings;
use crate::store::Store;

/// Runs the binary on this process's arguments.
pub fn run() -> ExitCode {
    let matches = definition::definition().get_matches();
    let (name, matches) = matches.subcommand().expect("clap requires a subcommand");
    let settings = Settings::load();
    let ended = match name {
        #[cfg(feature = "bot")]
        definition::SERVE => crate::discord::serve(&settings).map_err(Failure::from),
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
    if let Some(command) = commands::find(name) {
        return ask::run(command, matches, &store);
    }
    if let Some((command, matches)) = saved::command(name, matches) {
        return saved::run(command, matches, &store);
    }
    match name {
        saved::BACKUP => saved::back_up(matches, &store),
        definition::COMPLETIONS => output::print(&definition::completions(matches)),
        #[cfg(feature = "bot")]
        definition::HEALTH => crate::discord::check_health(settings).map_err(Failure::Trouble),
        _ => unreachable!("clap accepts only the subcommands that it was given"),
    }
}
