//! The terminal twin of each command: required options are positional, and the rest are flags.

use clap::{Arg, ArgAction, ArgMatches};

use crate::notation::{Parameter, ParameterKind, Request};
use crate::question::{self, CommandKind};

pub(super) fn definition() -> clap::Command {
    clap::Command::new("oddjutant")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .disable_help_subcommand(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(question::commands().iter().map(answering))
}

fn answering(command: &question::Command) -> clap::Command {
    let switch = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    let twin = clap::Command::new(command.name).about(command.summary);
    let twin = twin.args(command.parameters.iter().map(|parameter| argument(parameter)));
    let json = switch("json", "Print the unrounded figures as JSON");
    match command.kind {
        CommandKind::Question(_) => twin.arg(json).arg(switch("working", "Show the steps as well")),
        CommandKind::Listing(..) => twin.arg(json),
        CommandKind::Table | CommandKind::Help => twin,
    }
}

pub(super) fn flag_name(option: &str) -> String {
    option.replace('_', "-")
}

pub(super) fn is_positional(parameter: &Parameter) -> bool {
    parameter.required || parameter.name == "topic"
}

fn argument(parameter: &Parameter) -> Arg {
    let argument = Arg::new(parameter.name).help(parameter.summary).required(parameter.required);
    let argument =
        if is_positional(parameter) { argument } else { argument.long(flag_name(parameter.name)) };
    match parameter.kind {
        ParameterKind::Flag => argument.action(ArgAction::SetTrue),
        _ => argument.allow_negative_numbers(true),
    }
}

pub(super) fn request(command: &str, parameters: &[&Parameter], matches: &ArgMatches) -> Request {
    parameters.iter().fold(Request::new(command), |request, parameter| match parameter.kind {
        ParameterKind::Flag => {
            request.with_some(parameter.name, matches.get_flag(parameter.name).then_some(true))
        }
        _ => request.with_some(parameter.name, matches.get_one::<String>(parameter.name)),
    })
}
