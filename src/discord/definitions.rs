//! Every slash command as Discord is told of it, built from the commands' own parameters.

use serenity::all::{CommandOptionType, CreateCommand, CreateCommandOption};

use crate::commands::{self, CommandKind};
use crate::notation::{Parameter, ParameterKind};
use crate::saved;

pub(super) const PRIVATE: Parameter =
    Parameter::optional("private", ParameterKind::Flag, "Show the answer only to you");

/// A command, or a group of subcommands.
pub(super) struct Definition {
    pub name: &'static str,
    summary: &'static str,
    pub parameters: Vec<&'static Parameter>,
    pub subcommands: Vec<Definition>,
}

pub(super) fn all() -> Vec<Definition> {
    let leaf = |name, summary, parameters| Definition {
        name,
        summary,
        parameters,
        subcommands: Vec::new(),
    };
    let answering = commands::all().iter().map(|command| {
        let private = (!matches!(command.kind, CommandKind::Help)).then_some(&PRIVATE);
        leaf(
            command.name,
            command.summary,
            command.parameters.iter().copied().chain(private).collect(),
        )
    });
    let mut all: Vec<Definition> = answering.collect();
    let mut group = leaf("saved", "Keep lines to use by name", Vec::new());
    for command in saved::commands() {
        match command.name.strip_prefix("saved ") {
            Some(name) => {
                group.subcommands.push(leaf(name, command.summary, command.parameters.clone()))
            }
            None => all.push(leaf(command.name, command.summary, command.parameters.clone())),
        }
    }
    all.push(group);
    all
}

impl Definition {
    pub fn to_command(&self) -> CreateCommand {
        let subcommands = self.subcommands.iter().map(|subcommand| {
            CreateCommandOption::new(
                CommandOptionType::SubCommand,
                subcommand.name,
                subcommand.summary,
            )
            .set_sub_options(subcommand.options())
        });
        CreateCommand::new(self.name)
            .description(self.summary)
            .set_options(self.options().chain(subcommands).collect())
    }

    fn options(&self) -> impl Iterator<Item = CreateCommandOption> {
        self.parameters.iter().map(|parameter| option(parameter))
    }
}

/// Limits are left for the bot to enforce: Discord would cut a long line short without a word.
fn option(parameter: &Parameter) -> CreateCommandOption {
    let of_kind = |kind| {
        CreateCommandOption::new(kind, parameter.name, parameter.summary)
            .required(parameter.required)
    };
    match parameter.kind {
        ParameterKind::Line => of_kind(CommandOptionType::String).set_autocomplete(true),
        ParameterKind::Text => of_kind(CommandOptionType::String),
        ParameterKind::Choice(choices) => {
            choices.iter().fold(of_kind(CommandOptionType::String), |option, choice| {
                option.add_string_choice(*choice, *choice)
            })
        }
        ParameterKind::Whole { .. } => of_kind(CommandOptionType::Integer),
        ParameterKind::Percent => of_kind(CommandOptionType::Number),
        ParameterKind::Flag => of_kind(CommandOptionType::Boolean),
        ParameterKind::File => of_kind(CommandOptionType::Attachment),
    }
}
