//! Notices the faults that serenity neither reports nor recovers from.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serenity::all::{ConnectionStage, ShardId, ShardManager};
use tokio::runtime::Handle;
use tokio::time::sleep;

use super::progress::Progress;
use crate::discord::config::Shards;
use crate::discord::fatal::Fatal;
use crate::discord::metrics::Metrics;

const POLL: Duration = Duration::from_millis(100);
/// After closes 4010 and 4011 serenity spins, and after 4012 it identifies again and again.
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(20);
/// About seven heartbeats. serenity puts no time limit on opening a socket.
const LONGEST_SILENCE: Duration = Duration::from_secs(300);
/// serenity starts one shard in this time, so each further shard extends both limits by it.
const SHARD_SPACING: Duration = Duration::from_secs(5);
/// Sessions allowed in an hour, besides two for each shard.
const SPARE_SESSIONS: u32 = 10;
const HOUR: Duration = Duration::from_secs(3600);

/// Keeps the count of connected shards up to date, and returns when the bot should exit.
pub(super) async fn watch(
    manager: &ShardManager,
    shards: &Shards,
    progress: &Progress,
    metrics: &Metrics,
    workers: &Handle,
) -> Fatal {
    let mut watchdog = Watchdog::new(shards, Instant::now());
    loop {
        sleep(POLL).await;
        // While a shard spins on one worker, the other may sleep through all I/O unless it is woken.
        workers.spawn(async {});
        let now = Instant::now();
        if let Ok(runners) = manager.runners.try_lock() {
            let mut connected = 0;
            for (id, runner) in runners.iter() {
                watchdog.observe(*id, runner.stage, runner.latency, now);
                connected += u32::from(runner.stage == ConnectionStage::Connected);
            }
            // A shard's stage stays `Connected` while it tries to resume.
            let at_most = shards.count() - u32::from(progress.is_connecting());
            metrics.shards_connected.set(connected.min(at_most).into());
        }
        if let Err(fatal) = watchdog.check(progress.sessions(), now) {
            return fatal;
        }
    }
}

struct Watchdog {
    shards: BTreeMap<ShardId, ShardHistory>,
    hour_started: Instant,
    sessions_before_this_hour: u32,
}

struct ShardHistory {
    /// When it opened a socket, if it has not been ready since.
    handshake_started: Option<Instant>,
    /// Measured in nanoseconds, so each acknowledged heartbeat changes it.
    latency: Option<Duration>,
    last_heard: Instant,
}

impl Watchdog {
    fn new(shards: &Shards, now: Instant) -> Self {
        let history = || ShardHistory { handshake_started: None, latency: None, last_heard: now };
        Self {
            shards: shards.own.clone().map(|id| (ShardId(id), history())).collect(),
            hour_started: now,
            sessions_before_this_hour: 0,
        }
    }

    fn observe(
        &mut self,
        id: ShardId,
        stage: ConnectionStage,
        latency: Option<Duration>,
        now: Instant,
    ) {
        let Some(shard) = self.shards.get_mut(&id) else { return };
        match stage {
            ConnectionStage::Connected => shard.handshake_started = None,
            // A new shard is listed once its socket is open, and as `Disconnected` until it is ready.
            ConnectionStage::Disconnected | ConnectionStage::Identifying => {
                shard.handshake_started.get_or_insert(now);
            }
            _ => {}
        }
        if latency.is_some() && latency != shard.latency {
            (shard.latency, shard.last_heard) = (latency, now);
        }
    }

    fn check(&mut self, sessions: u32, now: Instant) -> Result<(), Fatal> {
        let count = self.shards.len() as u32;
        let is_over = |since: Instant, limit| now - since > limit + SHARD_SPACING * (count - 1);
        for (id, shard) in &self.shards {
            if shard.handshake_started.is_some_and(|since| is_over(since, LONGEST_HANDSHAKE)) {
                return Err(Fatal::NeverReady(*id));
            }
            if is_over(shard.last_heard, LONGEST_SILENCE) {
                return Err(Fatal::Silent(*id));
            }
        }
        if now - self.hour_started > HOUR {
            (self.hour_started, self.sessions_before_this_hour) = (now, sessions);
        }
        match sessions - self.sessions_before_this_hour {
            recent if recent > SPARE_SESSIONS + 2 * count => Err(Fatal::TooManySessions(recent)),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use ConnectionStage::{Connected, Connecting, Disconnected};

    use super::*;

    /// Runs one shard for three hours, and gives the second at which the watchdog ends it, and why.
    /// Heartbeats are acknowledged until `last_heartbeat`.
    fn ending(
        stage: fn(u32) -> ConnectionStage,
        last_heartbeat: u32,
        sessions: fn(u32) -> u32,
    ) -> Option<(u32, Fatal)> {
        let started = Instant::now();
        let mut watchdog = Watchdog::new(&Shards::all(1), started);
        (0..3 * 3600).find_map(|second| {
            let now = started + Duration::from_secs(second.into());
            let latency = Duration::from_nanos((second.min(last_heartbeat) / 40).into());
            watchdog.observe(ShardId(0), stage(second), Some(latency), now);
            Some((second, watchdog.check(sessions(second), now).err()?))
        })
    }

    #[test]
    fn a_shard_that_now_and_then_reconnects_is_left_alone() {
        let stage = |second| match second % 600 {
            0..100 => Connecting,
            100..110 => Disconnected,
            _ => Connected,
        };
        assert!(ending(stage, u32::MAX, |second| second / 600).is_none());
    }

    #[test]
    fn a_shard_that_looks_connected_but_hears_nothing_is_fatal() {
        assert!(matches!(ending(|_| Connected, 400, |_| 1), Some((701, Fatal::Silent(_)))));
    }

    #[test]
    fn sessions_that_keep_starting_are_fatal() {
        let ending = ending(|_| Connected, u32::MAX, |second| second / 60);
        assert!(matches!(ending, Some((780, Fatal::TooManySessions(13)))));
    }
}
