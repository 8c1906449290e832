//! poise, which routes each interaction to its handler.

use std::convert::Infallible;
use std::sync::Arc;

use futures_util::FutureExt;
use poise::{
    CommandParameter, ContextMenuCommandAction, Framework, FrameworkError, FrameworkOptions,
};
use serenity::all::{CreateAllowedMentions, FullEvent, Interaction};
use tracing::error;

use super::bot::Bot;
use super::definitions::{self, Definition};
use super::handlers;

pub(super) fn new(bot: Arc<Bot>) -> Framework<Arc<Bot>, Infallible> {
    let options = FrameworkOptions::<Arc<Bot>, Infallible> {
        commands: definitions::all().iter().map(command).chain([message_command()]).collect(),
        event_handler: |framework, event| Box::pin(on_event(framework.user_data, event)),
        on_error: |error| Box::pin(on_error(error)),
        allowed_mentions: Some(CreateAllowedMentions::new()),
        // Otherwise poise remembers every user for ever.
        manual_cooldowns: true,
        initialize_owners: false,
        ..FrameworkOptions::default()
    };
    Framework::new(options, |_, _, _| Box::pin(async { Ok(bot) }))
}

/// Only what poise needs for dispatch. It cannot describe string choices to Discord, so the
/// commands are registered from the definitions themselves.
fn command(definition: &Definition) -> poise::Command<Arc<Bot>, Infallible> {
    let parameters = definition.parameters.iter().map(|parameter| CommandParameter {
        name: parameter.name.into(),
        name_localizations: Vec::new().into(),
        description: Some(parameter.summary.into()),
        description_localizations: Vec::new().into(),
        required: parameter.required,
        channel_types: None,
        choices: Vec::new().into(),
        type_setter: None,
        autocomplete_callback: Some(|invocation, typed| {
            Box::pin(handlers::autocomplete(invocation, typed))
        }),
        __non_exhaustive: (),
    });
    let mut command = poise::Command::default();
    command.name = definition.name.into();
    command.parameters = parameters.collect();
    command.subcommands = definition.subcommands.iter().map(self::command).collect();
    command.slash_action = Some(|invocation| handlers::slash_command(invocation).map(Ok).boxed());
    command
}

fn message_command() -> poise::Command<Arc<Bot>, Infallible> {
    let action = ContextMenuCommandAction::Message(|invocation, target| {
        handlers::message_command(invocation, target).map(Ok).boxed()
    });
    poise::Command {
        context_menu_name: Some(definitions::MESSAGE_COMMAND.into()),
        context_menu_action: Some(action),
        ..Default::default()
    }
}

async fn on_event(bot: &Bot, event: &FullEvent) -> Result<(), Infallible> {
    let FullEvent::InteractionCreate { interaction } = event else { return Ok(()) };
    match interaction {
        Interaction::Component(press) => handlers::button(bot, press).await,
        Interaction::Modal(form) => handlers::form(bot, form).await,
        _ => {}
    }
    Ok(())
}

async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    match error {
        FrameworkError::UnknownInteraction { framework, interaction, .. } => {
            handlers::unknown_command(framework.user_data, interaction).await;
        }
        // poise's own text for an error can hold what was typed.
        other => error!(
            command = other.ctx().map(|context| context.command().name.to_string()),
            "poise reported a fault"
        ),
    }
}
