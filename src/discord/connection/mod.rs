//! The gateway connection. serenity's `Client` keeps it, and the rest of this folder sets limits
//! on what that client does when things go wrong.

mod backoff;
mod progress;
mod watchdog;

pub(super) use backoff::wait_to_identify;

use self::progress::Progress;
use super::bot::Bot;
use super::config::Shards;
use super::fatal::Fatal;
use super::framework;
use super::metrics::Metrics;
use serenity::all::{Client, ClientBuilder, GatewayError, GatewayIntents};
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::Handle;
use tokio::time::timeout;

/// `shutdown_all` can wait a long time on a socket that has already ended.
const LONGEST_CLOSE: Duration = Duration::from_secs(1);

pub(in crate::discord) struct Connection {
    client: Client,
    shards: Shards,
    progress: Progress,
    metrics: Arc<Metrics>,
    workers: Handle,
}

impl Connection {
    /// The shards and the handlers will run on `workers`.
    pub async fn new(
        bot: Arc<Bot>,
        url: String,
        shards: Shards,
        workers: Handle,
    ) -> Result<Self, Fatal> {
        let (progress, metrics) = (Progress::default(), bot.metrics.clone());
        let builder = ClientBuilder::new_with_http(bot.api.copy_of_http(), GatewayIntents::empty())
            .raw_event_handler(progress.clone())
            .framework(framework::new(bot));
        let built = workers.spawn(builder.into_future()).await.map_err(Fatal::system)?;
        let client = built.map_err(Fatal::system)?;
        // If serenity's own look-up failed, it chose Discord's host whatever DISCORD_API_BASE says.
        *client.ws_url.lock().await = url;
        Ok(Self { client, shards, progress, metrics, workers })
    }

    /// Returns only when trying again is no use. Do not await it on `workers`: a shard that spins
    /// there would stop the watchdog too.
    pub async fn run(&mut self) -> Fatal {
        let Self { client, shards, progress, metrics, workers } = self;
        let (url, manager) = (client.ws_url.clone(), client.shard_manager.clone());
        // serenity includes the end of this range.
        let range = *shards.own.start()..*shards.own.end();
        let ended = tokio::select! {
            // The back-off must hold its lock before any shard starts, or it misses that attempt.
            biased;
            never = backoff::delay_reconnects(&url, shards, progress, metrics) => match never {},
            ended = client.start_shard_range(range, shards.total) => ended,
            fatal = watchdog::watch(&manager, shards, progress, metrics, workers) => return fatal,
        };
        match ended {
            Err(serenity::Error::Gateway(error)) => match error {
                GatewayError::InvalidAuthentication => Fatal::TokenRejected,
                GatewayError::InvalidGatewayIntents => Fatal::IntentsRefused(4013),
                GatewayError::DisallowedGatewayIntents => Fatal::IntentsRefused(4014),
                other => Fatal::system(other),
            },
            Err(other) => Fatal::system(other),
            Ok(()) => Fatal::System("serenity's client stopped".into()),
        }
    }

    /// Tells Discord that the bot is going offline.
    pub async fn close(self) {
        let _ = timeout(LONGEST_CLOSE, self.client.shard_manager.shutdown_all()).await;
    }
}
