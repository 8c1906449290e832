//! The calls made before the gateway opens.

use std::time::Duration;

use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::{ApplicationId, BotGateway};
use serenity::http::{LightMethod, Request, Route};
use tokio::time::Instant;

use super::api::{Api, ApiError, RetryPolicy};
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
