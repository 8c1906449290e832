//! The terminal twin of each command: required options are positional, and the rest are flags.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::commands;
use crate::commands::{Command, CommandKind};
use crate::notation::{Choice, Parameter, ParameterKind, Request, on_one_line};

pub(super) const CHART: &str = "chart";
pub(super) const JSON: &str = "json";
pub(super) const WORKING: &str = "working";

pub(super) fn twin(command: &Command) -> clap::Command {
    let switch = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    let twin = clap::Command::new(command.name).about(command.summary);
    let twin = twin.args(command.parameters.iter().map(|parameter| argument(parameter)));
    let json = switch(JSON, "Print the unrounded figures as JSON");
    let chart =
        Arg::new(CHART).long(CHART).value_name("FILE.png").value_parser(value_parser!(PathBuf));
    let chart = chart.help("Write the answer's picture to this file");
    match command.kind {
        CommandKind::Question(..) | CommandKind::Odds => {
            twin.arg(json).arg(chart).arg(switch(WORKING, "Show the steps as well"))
        }
        CommandKind::Listing(..) => twin.arg(json),
        CommandKind::Table => twin.arg(chart),
        CommandKind::Help => twin,
    }
}

pub(super) fn flag_name(option: &str) -> String {
    option.replace('_', "-")
}

pub(super) fn is_positional(parameter: &Parameter) -> bool {
    parameter.required || parameter.name == "topic"
}

pub(super) fn argument(parameter: &Parameter) -> Arg {
    let argument = Arg::new(parameter.name).help(parameter.summary).required(parameter.required);
    let argument = argument.value_name(parameter.name.to_uppercase());
    let argument =
        if is_positional(parameter) { argument } else { argument.long(flag_name(parameter.name)) };
    match parameter.kind {
        ParameterKind::Flag => argument.action(ArgAction::SetTrue),
        ParameterKind::Choice(choices) => argument.value_parser(Offered(choices)),
        ParameterKind::Line if parameter.required => argument.allow_hyphen_values(true),
        _ => argument.allow_negative_numbers(true),
    }
}

/// Lists choices in `--help` and completions, but leaves judging them to the calculation module,
/// so that both front ends accept and refuse the same words.
#[derive(Clone)]
struct Offered(&'static [Choice]);

impl TypedValueParser for Offered {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|choice| PossibleValue::new(choice.value))))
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

pub(super) fn shell_word(text: &str) -> String {
    let text = on_one_line(text);
    if text.chars().all(|character| character.is_ascii_alphanumeric() || "+-.".contains(character))
    {
        text
    } else if text.contains(['"', '$', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}

/// The request as a command to paste into a shell.
pub(super) fn shell_form(request: &Request) -> String {
    let command = commands::find(request.command());
    let words = request.options().map(|(name, value)| {
        match command.and_then(|command| command.parameter(name)) {
            Some(parameter) if is_positional(parameter) => shell_word(value),
            Some(parameter) if parameter.kind == ParameterKind::Flag => {
                format!("--{}", flag_name(name))
            }
            _ => format!("--{} {}", flag_name(name), shell_word(value)),
        }
    });
    words.fold(format!("oddjutant {}", request.command()), |line, word| line + " " + &word)
}
