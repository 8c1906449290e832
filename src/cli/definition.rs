//! The whole command line, as clap is told of it.

use clap::{Arg, ArgMatches, value_parser};
use clap_complete::Shell;

use super::{arguments, saved};
use crate::commands;

pub(super) const COMPLETIONS: &str = "completions";
pub(super) const SERVE: &str = "serve";
pub(super) const HEALTH: &str = "health";
const SHELL: &str = "shell";

pub(super) fn definition() -> clap::Command {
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

pub(super) fn completions(matches: &ArgMatches) -> Vec<u8> {
    let mut script = Vec::new();
    if let Some(shell) = matches.get_one::<Shell>(SHELL) {
        clap_complete::generate(*shell, &mut definition(), "oddjutant", &mut script);
    }
    script
}
