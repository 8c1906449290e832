//! The bot's life: start-up, serving, and an orderly end.

use std::pin::pin;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{error, info};

use super::api::Api;
use super::config::{Config, Shards};
use super::framework::Framework;
use super::gateway::Gateway;
use super::metrics::Metrics;
use super::pool::Pool;
use super::{Bot, Fatal, logging, monitor, startup};
use crate::settings::{SettingError, Settings};
use crate::store::Store;

/// Together these stay under the ten seconds that `docker stop` allows.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);
const TIME_TO_APOLOGISE: Duration = Duration::from_secs(3);

/// Runs until a signal or a fatal fault. Once logging has started, faults go to the log.
pub(crate) fn serve(settings: &Settings) -> Result<ExitCode, SettingError> {
    let config = Config::read(settings)?;
    logging::start(settings)?;
    // The async threads only pass messages, so two are enough on any machine.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let ended = runtime.map_err(Fatal::system).and_then(|runtime| {
        let ended = runtime.block_on(run(config));
        runtime.shutdown_background();
        ended
    });
    Ok(match ended {
        Ok(()) => ExitCode::SUCCESS,
        Err(fatal) => {
            error!("{fatal}");
            ExitCode::FAILURE
        }
    })
}

async fn run(config: Config) -> Result<(), Fatal> {
    let mut told_to_stop = pin!(stop_signal().map_err(Fatal::system)?);
    let interactions = TaskTracker::new();
    let (bot, gateway) = tokio::select! {
        started = start(config, interactions.clone()) => started?,
        () = &mut told_to_stop => return Ok(()),
    };

    let connected = async {
        let ended = gateway.run().await;
        bot.closing.cancel();
        ended
    };
    let wind_down = async {
        bot.closing.run_until_cancelled(told_to_stop).await;
        info!(unfinished = interactions.len(), "stopping");
        bot.closing.cancel();
        interactions.close();
        if timeout(TIME_TO_FINISH, interactions.wait()).await.is_err() {
            bot.out_of_time.cancel();
            let _ = timeout(TIME_TO_APOLOGISE, interactions.wait()).await;
        }
        gateway.stop.cancel();
    };
    tokio::join!(connected, wind_down).0
}

async fn start(config: Config, interactions: TaskTracker) -> Result<(Arc<Bot>, Gateway), Fatal> {
    let metrics = Arc::new(Metrics::new());
    if let Some(address) = config.monitor {
        monitor::start(address, metrics.clone()).await?;
    }
    let api = Api::new(&config.token, config.api_base.clone()).map_err(Fatal::system)?;
    let application = startup::application(&api).await?;
    info!("invite link: {}", startup::invite_link(application));
    startup::register(&api, application, config.guild).await?;
    let offer = startup::gateway(&api).await?;
    let shards = config.shards.clone().unwrap_or(Shards::all(offer.shards));
    metrics.shards.set(i64::from(shards.own.end() - shards.own.start()) + 1);

    let bot = Arc::new(Bot {
        application,
        api,
        store: Arc::new(Store::new(config.database.clone())),
        pool: Pool::new(&metrics),
        metrics: metrics.clone(),
        closing: CancellationToken::new(),
        out_of_time: CancellationToken::new(),
    });
    let framework = Arc::new(Framework::new(bot.clone(), &config.token).await?);
    let gateway = Gateway {
        token: config.token,
        offer,
        shards,
        is_redirected: config.api_base.is_some(),
        metrics,
        on_interaction: Box::new(move |interaction| {
            interactions.spawn(framework.clone().dispatch(interaction));
        }),
        stop: CancellationToken::new(),
    };
    Ok((bot, gateway))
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
