//! The calls made before the gateway opens: who the bot is, its commands, and where to connect.

use std::time::Duration;

use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, GuildId, InstallationContext, InteractionContext};
use serenity::http::Route;
use tokio::time::Instant;
use tracing::info;

use super::api::{Api, ApiError, Patience, Payload};
use super::{Fatal, definitions};

/// Discord's answer to `GET /gateway/bot`.
#[derive(Debug, Deserialize)]
pub(super) struct GatewayOffer {
    pub url: String,
    pub shards: u32,
    pub session_start_limit: Option<IdentifyAllowance>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct IdentifyAllowance {
    pub remaining: usize,
    /// In milliseconds.
    pub reset_after: u64,
    pub max_concurrency: Option<u32>,
}

fn patience() -> Patience {
    Patience {
        attempts: 4,
        first_wait: Duration::from_millis(500),
        until: Instant::now() + Duration::from_secs(90),
    }
}

fn fatal(doing: &'static str, advice: &'static str) -> impl FnOnce(ApiError) -> Fatal {
    move |error| match error.has_status(StatusCode::UNAUTHORIZED) {
        true => Fatal::TokenRejected,
        false => Fatal::StartUp { doing, error, advice },
    }
}

const CHECK_THE_NETWORK: &str = "Check this machine's network, and DISCORD_API_BASE if it is set.";

pub(super) async fn application(api: &Api) -> Result<ApplicationId, Fatal> {
    #[derive(Deserialize)]
    struct Application {
        id: ApplicationId,
    }
    let application = api.get::<Application>(Route::Oauth2ApplicationCurrent, patience()).await;
    Ok(application.map_err(fatal("look up the application", CHECK_THE_NETWORK))?.id)
}

pub(super) async fn gateway(api: &Api) -> Result<GatewayOffer, Fatal> {
    api.get(Route::GatewayBot, patience())
        .await
        .map_err(fatal("find the gateway", CHECK_THE_NETWORK))
}

pub(super) fn invite_link(application: ApplicationId) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=applications.commands"
    )
}

/// Registers the commands, unless Discord already has them as they are.
pub(super) async fn register(
    api: &Api,
    application_id: ApplicationId,
    guild: Option<GuildId>,
) -> Result<(), Fatal> {
    let commands = definitions::all().into_iter().map(|definition| match guild {
        Some(_) => definition.to_command(),
        None => definition
            .to_command()
            .integration_types(vec![InstallationContext::Guild, InstallationContext::User])
            .contexts(vec![
                InteractionContext::Guild,
                InteractionContext::BotDm,
                InteractionContext::PrivateChannel,
            ]),
    });
    let wanted = json!(commands.collect::<Vec<_>>());
    let (route, advice) = match guild {
        Some(guild_id) => (
            Route::GuildCommands { application_id, guild_id },
            "Check that the application is installed in the server that DISCORD_GUILD_ID names.",
        ),
        None => (
            Route::Commands { application_id },
            "Check that User Install and Guild Install are both ticked on the application's Installation page.",
        ),
    };

    let registered = api.get::<Value>(route, Patience { attempts: 1, ..patience() }).await;
    let outline = |commands: &Value| Outline::of_commands(commands, guild.is_none());
    if registered.is_ok_and(|registered| {
        outline(&registered).is_some_and(|registered| Some(registered) == outline(&wanted))
    }) {
        info!("the commands are already registered");
        return Ok(());
    }
    let payload = Payload { json: wanted, ..Payload::default() };
    api.send(Method::PUT, route, Some(&payload), patience())
        .await
        .map_err(fatal("register the commands", advice))?;
    info!("registered the commands");
    Ok(())
}

/// What matters of a command, option or choice. Discord adds fields of its own, and leaves out
/// those that have their default.
#[derive(Debug, PartialEq, Deserialize)]
struct Outline {
    name: String,
    description: Option<String>,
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
        commands.sort_by(|one, other| one.name.cmp(&other.name));
        for command in &mut commands {
            command.kind.get_or_insert(SLASH_COMMAND);
            if !are_global {
                (command.integration_types, command.contexts) = (None, None);
            }
        }
        Some(commands)
    }
}
