//! Starts the bot, runs it, and stops it in good order.

use std::pin::pin;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::{Builder, Handle};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{error, info};

use super::api::Api;
use super::bot::Bot;
use super::config::{Config, Shards};
use super::connection::{self, Connection};
use super::fatal::Fatal;
use super::metrics::Metrics;
use super::pool::Pool;
use super::{logging, monitor, startup};
use crate::settings::{SettingError, Settings};
use crate::store::Store;

/// With the second for closing the gateway, these stay under the ten seconds that `docker stop` allows.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);
const TIME_TO_APOLOGISE: Duration = Duration::from_secs(3);

/// Runs until a signal or a fatal fault. Once logging has started, faults go to the log.
pub(crate) fn serve(settings: &Settings) -> Result<ExitCode, SettingError> {
    let config = Config::read(settings)?;
    logging::start(settings)?;
    Ok(match run_on_threads(config) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fatal) => {
            error!("{fatal}");
            ExitCode::FAILURE
        }
    })
}

/// A serenity shard can spin without yielding. So the shards and the handlers get threads of their
/// own, and this thread is kept for the watchdog, signals and the monitor.
fn run_on_threads(config: Config) -> Result<(), Fatal> {
    let this_thread = Builder::new_current_thread().enable_all().build().map_err(Fatal::system)?;
    // They only pass messages, so two are enough on any machine.
    let workers = Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let workers = workers.map_err(Fatal::system)?;
    let ended = this_thread.block_on(run(config, workers.handle().clone()));
    workers.shutdown_background();
    this_thread.shutdown_background();
    ended
}

async fn run(config: Config, workers: Handle) -> Result<(), Fatal> {
    let mut told_to_stop = pin!(stop_signal().map_err(Fatal::system)?);
    let (bot, mut connection) = tokio::select! {
        started = start(config, workers) => started?,
        () = &mut told_to_stop => return Ok(()),
    };

    // The gateway stays open while work is finished, so that new questions are told to try again.
    let connected = async {
        let fatal = connection.run().await;
        bot.closing.cancel();
        fatal
    };
    let mut finished = pin!(async {
        bot.closing.run_until_cancelled(told_to_stop).await;
        finish_work(&bot).await;
    });
    let ended = tokio::select! {
        fatal = connected => {
            finished.await;
            Err(fatal)
        }
        () = &mut finished => Ok(()),
    };
    connection.close().await;
    ended
}

async fn start(config: Config, workers: Handle) -> Result<(Arc<Bot>, Connection), Fatal> {
    let metrics = Arc::new(Metrics::new());
    if let Some(address) = config.monitor {
        monitor::start(address, metrics.clone()).await?;
    }
    let api = Api::new(&config.token, config.api_base).map_err(Fatal::system)?;
    let application = startup::application(&api).await?;
    api.http.set_application_id(application);
    info!("invite link: {}", startup::invite_link(application));
    startup::register(&api, application, config.guild).await?;
    let gateway = startup::gateway(&api).await?;
    let shards = config.shards.unwrap_or(Shards::all(gateway.shards));
    metrics.shards.set(shards.count().into());
    connection::wait_to_identify(&gateway.session_start_limit, &shards).await;

    let bot = Arc::new(Bot {
        api,
        store: Arc::new(Store::new(config.database)),
        pool: Pool::new(&metrics),
        metrics,
        unfinished: TaskTracker::new(),
        closing: CancellationToken::new(),
        out_of_time: CancellationToken::new(),
    });
    let connection = Connection::new(bot.clone(), gateway.url, shards, workers).await?;
    Ok((bot, connection))
}

async fn finish_work(bot: &Bot) {
    bot.closing.cancel();
    info!(unfinished = bot.unfinished.len(), "stopping");
    bot.unfinished.close();
    if timeout(TIME_TO_FINISH, bot.unfinished.wait()).await.is_err() {
        bot.out_of_time.cancel();
        let _ = timeout(TIME_TO_APOLOGISE, bot.unfinished.wait()).await;
    }
}

/// SIGTERM or Ctrl-C. It listens from this call on, not from its first poll.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
