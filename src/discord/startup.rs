//! The calls made before the gateway opens, such as the one that registers the commands.

use std::time::Duration;

use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, BotGateway, GuildId, InstallationContext, InteractionContext};
use serenity::http::{LightMethod, Request, Route};
use tokio::time::Instant;
use tracing::{info, warn};

use super::api::{Api, ApiError, RetryPolicy};
use super::definitions;
use super::fatal::Fatal;

pub(super) const CHECK_THE_NETWORK: &str =
    "Check this machine's network, and DISCORD_API_BASE if it is set.";

pub(super) async fn call<T: DeserializeOwned>(
    api: &Api,
    request: Request<'_>,
) -> Result<T, ApiError> {
    let policy = RetryPolicy {
        retries: 3,
        first_wait: Duration::from_millis(500),
        // A ban is waited out. If the bot exited, it would be restarted and call again too soon.
        deadline: Instant::now() + Duration::from_secs(24 * 60 * 60),
    };
    policy.run(|| api.fire(request.clone())).await
}

pub(super) async fn get<T: DeserializeOwned>(api: &Api, route: Route<'_>) -> Result<T, ApiError> {
    call(api, Request::new(route, LightMethod::Get)).await
}

pub(super) fn fatal(doing: &'static str, error: ApiError, advice: &'static str) -> Fatal {
    match error.has_status(StatusCode::UNAUTHORIZED) {
        true => Fatal::TokenRejected,
        false => Fatal::StartUp { doing, error, advice },
    }
}

pub(super) async fn application(api: &Api) -> Result<ApplicationId, Fatal> {
    #[derive(Deserialize)]
    struct Application {
        id: ApplicationId,
    }
    let found = get::<Application>(api, Route::Oauth2ApplicationCurrent).await;
    Ok(found.map_err(|error| fatal("look up the application", error, CHECK_THE_NETWORK))?.id)
}

pub(super) async fn gateway(api: &Api) -> Result<BotGateway, Fatal> {
    let found = get(api, Route::GatewayBot).await;
    found.map_err(|error| fatal("find the gateway", error, CHECK_THE_NETWORK))
}

/// With a scope in it, Discord would offer only to add the bot to a server.
pub(super) fn invite_link(application: ApplicationId) -> String {
    format!("https://discord.com/oauth2/authorize?client_id={application}")
}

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

    let registered = get::<Value>(api, route).await;
    if registered.is_ok_and(|registered| are_same(&registered, &wanted, guild.is_none())) {
        info!("the commands are already registered");
        return Ok(());
    }
    let request = Request::new(route, LightMethod::Put).body(Some(wanted.to_string().into()));
    call::<Value>(api, request).await.map_err(|error| {
        let advice = advice(&error, guild);
        fatal("register the commands", error, advice)
    })?;
    info!("registered the commands");
    Ok(())
}

/// They are not removed here, since other servers may be using them.
async fn warn_of_global_commands(api: &Api, global: Route<'_>) {
    if get::<Vec<Value>>(api, global).await.is_ok_and(|commands| !commands.is_empty()) {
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
        CHECK_THE_NETWORK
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
