//! Tells Discord of the commands, unless it already has them as they are.

use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, GuildId, InstallationContext, InteractionContext};
use serenity::http::{LightMethod, Request, Route};
use tracing::{info, warn};

use super::api::{Api, ApiError};
use super::fatal::Fatal;
use super::{definitions, startup};

pub(super) async fn register(
    api: &Api,
    application_id: ApplicationId,
    guild: Option<GuildId>,
) -> Result<(), Fatal> {
    let commands = definitions::to_register().into_iter().map(|command| match guild {
        Some(_) => command,
        None => command
            .integration_types(vec![InstallationContext::Guild, InstallationContext::User])
            .contexts(vec![
                InteractionContext::Guild,
                InteractionContext::BotDm,
                InteractionContext::PrivateChannel,
            ]),
    });
    let wanted = json!(commands.collect::<Vec<_>>());
    let global = Route::Commands { application_id };
    let route = guild.map_or(global, |guild_id| Route::GuildCommands { application_id, guild_id });
    if guild.is_some() {
        warn_of_global_commands(api, global).await;
    }

    let registered = startup::get::<Value>(api, route).await;
    if registered.is_ok_and(|registered| are_same(&registered, &wanted, guild.is_none())) {
        info!("the commands are already registered");
        return Ok(());
    }
    let request = Request::new(route, LightMethod::Put).body(Some(wanted.to_string().into()));
    startup::call::<Value>(api, request).await.map_err(|error| {
        let advice = advice(&error, guild);
        startup::fatal("register the commands", error, advice)
    })?;
    info!("registered the commands");
    Ok(())
}

/// They are not removed here, since other servers may be using them.
async fn warn_of_global_commands(api: &Api, global: Route<'_>) {
    if startup::get::<Vec<Value>>(api, global).await.is_ok_and(|commands| !commands.is_empty()) {
        warn!(
            "DISCORD_GUILD_ID is set, but this application also has global commands, so that \
             server shows every command twice. To remove the global ones from everywhere, run: \
             curl -X PUT -H \"Authorization: Bot $DISCORD_TOKEN\" -H \"Content-Type: application/json\" -d \"[]\" {}",
            global.path()
        );
    }
}

fn advice(error: &ApiError, guild: Option<GuildId>) -> &'static str {
    let fields = error.reason().map_or(&[][..], |reason| &reason.errors);
    if error.is_temporary() {
        startup::CHECK_THE_NETWORK
    } else if fields.iter().any(|field| !field.path.contains("integration_types")) {
        "Discord no longer accepts these commands as they are. Upgrade Oddjutant, or report this."
    } else if guild.is_some() {
        "Check that the application is installed in the server that DISCORD_GUILD_ID names."
    } else {
        "Check that User Install and Guild Install are both ticked on the application's Installation page."
    }
}

fn are_same(registered: &Value, wanted: &Value, are_global: bool) -> bool {
    let outline = |commands| Outline::of_commands(commands, are_global);
    outline(registered).is_some_and(|registered| Some(registered) == outline(wanted))
}

/// The fields of a command, option or choice that are compared. Discord adds fields of its own,
/// and leaves out those that have their default.
#[derive(Debug, PartialEq, Deserialize)]
struct Outline {
    name: String,
    /// A context-menu command is sent with none, and comes back with an empty one.
    #[serde(default)]
    description: String,
    #[serde(rename = "type")]
    kind: Option<u8>,
    value: Option<Value>,
    #[serde(default)]
    required: bool,
    #[serde(default)]
    autocomplete: bool,
    #[serde(default)]
    choices: Vec<Outline>,
    #[serde(default)]
    options: Vec<Outline>,
    integration_types: Option<Vec<u8>>,
    contexts: Option<Vec<u8>>,
}

impl Outline {
    fn of_commands(commands: &Value, are_global: bool) -> Option<Vec<Self>> {
        const SLASH_COMMAND: u8 = 1;
        let mut commands = Vec::<Self>::deserialize(commands).ok()?;
        for command in &mut commands {
            command.kind.get_or_insert(SLASH_COMMAND);
            if !are_global {
                (command.integration_types, command.contexts) = (None, None);
            }
        }
        commands.sort_by_key(|command| (command.name.clone(), command.kind));
        Some(commands)
    }
}

#[cfg(test)]
mod tests {
    use serenity::all::{CommandType, CreateCommand};

    use super::*;

    #[test]
    fn a_context_menu_command_is_recognised_as_discord_returns_it() {
        let wanted = json!([
            CreateCommand::new("odds").description("Ask"),
            CreateCommand::new("odds").kind(CommandType::Message),
        ]);
        let registered = |kind: u8| {
            json!([
                { "id": "1", "name": "odds", "type": kind, "description": "" },
                { "id": "2", "name": "odds", "type": 1, "description": "Ask" },
            ])
        };
        assert!(are_same(&registered(3), &wanted, true));
        assert!(!are_same(&registered(2), &wanted, true));
    }
}
