//! Every command as Discord is told of it, built from the commands' own parameters.

use serenity::all::{CommandOptionType, CommandType, CreateCommand, CreateCommandOption};

use crate::commands::{self, Command};
use crate::notation::{Parameter, ParameterKind, flag};
use crate::saved::{self, StoreCommand};

pub(super) const PRIVATE: Parameter = flag("Show the answer only to you").named("private");

/// The name of the command that answers the text of a message.
pub(super) const MESSAGE_COMMAND: &str = "Odds";

/// A command, or a group of subcommands.
pub(super) struct Definition {
    pub name: &'static str,
    summary: &'static str,
    pub parameters: Vec<&'static Parameter>,
    pub subcommands: Vec<Definition>,
}

pub(super) fn all() -> Vec<Definition> {
    let new =
        |name, summary, parameters| Definition { name, summary, parameters, subcommands: vec![] };
    let mut all = Vec::new();
    for Command { name, summary, parameters, .. } in commands::all() {
        all.push(new(name, summary, [&parameters[..], &[&PRIVATE]].concat()));
    }
    let mut group = new("saved", "Keep lines to use by name", Vec::new());
    for StoreCommand { name, summary, parameters, .. } in saved::commands() {
        match name.strip_prefix("saved ") {
            Some(name) => group.subcommands.push(new(name, summary, parameters.clone())),
            None => all.push(new(name, summary, parameters.clone())),
        }
    }
    all.push(group);
    all
}

/// Every command, as it is registered.
pub(super) fn to_register() -> Vec<CreateCommand> {
    let on_messages = CreateCommand::new(MESSAGE_COMMAND).kind(CommandType::Message);
    all().iter().map(Definition::to_command).chain([on_messages]).collect()
}

impl Definition {
    fn to_command(&self) -> CreateCommand {
        let subcommands = self.subcommands.iter().map(|it| {
            CreateCommandOption::new(CommandOptionType::SubCommand, it.name, it.summary)
                .set_sub_options(it.options())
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
                option.add_string_choice(choice.title, choice.value)
            })
        }
        ParameterKind::Whole { .. } => of_kind(CommandOptionType::Integer),
        ParameterKind::Percent => of_kind(CommandOptionType::Number),
        ParameterKind::Flag => of_kind(CommandOptionType::Boolean),
        // With no file, a form takes pasted text.
        ParameterKind::File => of_kind(CommandOptionType::Attachment).required(false),
    }
}
