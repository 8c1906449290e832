//! The terminal front end.

mod arguments;
mod ask;
mod output;
mod saved;

use std::process::ExitCode;

use clap::{Arg, ArgMatches, value_parser};
use clap_complete::Shell;

use self::output::Failure;
use crate::commands;
use crate::settings::Settings;
use crate::store::Store;

const COMPLETIONS: &str = "completions";
const SERVE: &str = "serve";
const HEALTH: &str = "health";
const SHELL: &str = "shell";

/// Runs the binary on this process's arguments.
pub fn run() -> ExitCode {
    let matches = definition().get_matches();
    let (name, matches) = matches.subcommand().expect("clap requires a subcommand");
    let settings = Settings::load();
    let ended = match name {
        #[cfg(feature = "bot")]
        SERVE => crate::discord::serve(&settings).map_err(Failure::from),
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
        COMPLETIONS => output::print(&completions(matches)),
        #[cfg(feature = "bot")]
        HEALTH => crate::discord::check_health(settings).map_err(Failure::Trouble),
        _ => unreachable!("clap accepts only the subcommands that it was given"),
    }
}

fn definition() -> clap::Command {
    clap::Command::new("oddjutant")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .disable_help_subcommand(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands::all().iter().map(arguments::twin))
        .subcommands(saved::definitions())
        .subcommands(hosting().into_iter().filter(|_| cfg!(feature = "bot")))
        .subcommand(
            clap::Command::new(COMPLETIONS)
                .about("Print the completion script for a shell")
                .arg(Arg::new(SHELL).required(true).value_parser(value_parser!(Shell))),
        )
}

fn hosting() -> [clap::Command; 2] {
    [
        clap::Command::new(SERVE)
            .about("Run the Discord bot, with settings from the environment or .env"),
        clap::Command::new(HEALTH)
            .about("Exit 0 if the bot at ODDJUTANT_HTTP is connected to Discord"),
    ]
}

fn completions(matches: &ArgMatches) -> Vec<u8> {
    let mut script = Vec::new();
    if let Some(shell) = matches.get_one::<Shell>(SHELL) {
        clap_complete::generate(*shell, &mut definition(), "oddjutant", &mut script);
    }
    script
}
