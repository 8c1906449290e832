//! The Discord front end: `oddjutant serve`.

mod api;
mod attachment;
mod button;
mod config;
mod definitions;
mod embed;
mod exchange;
mod failure;
mod form;
mod framework;
mod gateway;
mod handlers;
mod lifecycle;
mod logging;
mod message;
mod metrics;
mod monitor;
mod pool;
mod startup;

pub(crate) use embed::question_in;
pub(crate) use handlers::suggestions;
pub(crate) use lifecycle::serve;
pub(crate) use message::{Files, Message};
pub(crate) use monitor::check_health;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use serenity::all::ApplicationId;
use thiserror::Error;
use tokio_util::sync::CancellationToken;

use crate::store::Store;

/// What every interaction shares.
struct Bot {
    application: ApplicationId,
    api: api::Api,
    store: Arc<Store>,
    pool: pool::Pool,
    metrics: Arc<metrics::Metrics>,
    /// The process is stopping, and takes on no new work.
    closing: CancellationToken,
    /// It can wait no longer for the work that it has.
    out_of_time: CancellationToken,
}

/// Why the bot cannot go on, and what its host can do about it.
#[derive(Debug, Error)]
enum Fatal {
    #[error(
        "Discord rejected the token. Reset it on the Bot page of your application at \
         https://discord.com/developers/applications, and put the new one in DISCORD_TOKEN."
    )]
    TokenRejected,
    #[error("Could not {doing}: {error}. {advice}")]
    StartUp { doing: &'static str, error: api::ApiError, advice: &'static str },
    #[error("Discord closed the gateway with code {code}: {cause}.")]
    GatewayClosed { code: u16, cause: &'static str },
    #[error("ODDJUTANT_HTTP names {address}, which cannot be listened on: {error}.")]
    Monitor { address: SocketAddr, error: io::Error },
    #[error("Could not start: {0}.")]
    System(Box<dyn std::error::Error + Send + Sync>),
}

impl Fatal {
    fn system(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::System(Box::new(error))
    }
}
