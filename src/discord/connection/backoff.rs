//! Spaces out attempts to connect. By itself serenity resumes at once, however often that fails.
//!
//! A shard locks the client's gateway URL to read it before each attempt, so holding that lock
//! makes the shard wait.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Wake};
use std::thread::{self, ThreadId};
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use serenity::all::SessionStartLimit;
use tokio::sync::{Mutex, MutexGuard};
use tokio::time::{Instant, sleep};
use tracing::warn;

use super::progress::Progress;
use crate::discord::config::Shards;
use crate::discord::metrics::Metrics;

/// The longest wait is under the 5 s that serenity leaves between shards, so it slows no start-up.
const WAITS: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(250))
    .with_max_delay(Duration::from_secs(4))
    .without_max_times();
/// After this long with no attempt, the waits start again from the shortest.
const RESET_AFTER: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(100);
/// This many can be spent with no wait, or four for each shard if that is more.
const FREE: u32 = 50;
/// One more is earned in this time, which makes 96 a day.
const TIME_TO_EARN_ONE: Duration = Duration::from_secs(15 * 60);
const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub(super) async fn delay_reconnects(
    url: &Mutex<String>,
    shards: &Shards,
    progress: &Progress,
    metrics: &Metrics,
) -> Infallible {
    let (mut waits, mut last_attempt) = (WAITS.build(), Instant::now());
    let mut first_attempts = shards.own.clone();
    let mut held = url.lock().await;
    loop {
        sleep(POLL).await;
        let successes = progress.successes();
        let was_awaited;
        (held, was_awaited) = let_shards_through(held).await;
        if !was_awaited {
            continue;
        }
        progress.note_attempt(successes);
        if first_attempts.next().is_none() {
            metrics.reconnects.inc();
            warn!("reconnecting to the gateway");
        }
        if last_attempt.elapsed() > RESET_AFTER {
            waits = WAITS.build();
        }
        last_attempt = Instant::now();
        sleep(waits.next().unwrap_or_default()).await;
    }
}

/// Releases the lock to the shards that are waiting, takes it back, and says if there were any.
///
/// The lock is fair, and whoever releases it wakes the next in the queue. So this joins the back of
/// the queue first. If its own release is what wakes it, no shard was ahead.
async fn let_shards_through(held: MutexGuard<'_, String>) -> (MutexGuard<'_, String>, bool) {
    let mut next_turn = pin!(MutexGuard::mutex(&held).lock());
    let woken_by = Arc::new(WakingThread::default());
    let _ = next_turn.as_mut().poll(&mut Context::from_waker(&woken_by.clone().into()));
    drop(held);
    let was_awaited = woken_by.0.get() != Some(&thread::current().id());
    (next_turn.await, was_awaited)
}

#[derive(Default)]
struct WakingThread(OnceLock<ThreadId>);

impl Wake for WakingThread {
    fn wake(self: Arc<Self>) {
        let _ = self.0.set(thread::current().id());
    }
}

/// Keeps a bot that is restarted again and again from spending the day's identifies. Discord allows
/// 1,000, and then resets the token. It also says how many are left, so nothing need be remembered.
pub(in crate::discord) async fn wait_to_identify(limit: &SessionStartLimit, shards: &Shards) {
    let until_reset = Duration::from_millis(limit.reset_after).min(DAY);
    if limit.remaining < shards.count().into() {
        warn!(wait = ?until_reset, "today's identifies are spent, and one more would reset the token; waiting");
        return sleep(until_reset).await;
    }
    let spent = limit.total.saturating_sub(limit.remaining).try_into().unwrap_or(u32::MAX);
    let wait = wait(spent, until_reset, shards);
    if !wait.is_zero() {
        warn!(spent, ?wait, "the bot has started very often today; waiting, to save identifies");
        sleep(wait).await;
    }
}

fn wait(spent: u32, until_reset: Duration, shards: &Shards) -> Duration {
    let time_to_earn =
        TIME_TO_EARN_ONE * spent.saturating_sub(FREE.max(shards.total.saturating_mul(4)));
    time_to_earn.saturating_sub(DAY - until_reset).min(until_reset).min(LONGEST_WAIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A refused start spends one identify, or up to five after close 4012.
    #[test]
    fn a_crash_loop_spends_under_200_identifies_a_day() {
        for each_start in 1..=5 {
            let (mut spent, mut until_reset) = (0, DAY);
            while !until_reset.is_zero() {
                spent += each_start;
                let wait = wait(spent, until_reset, &Shards::all(1));
                until_reset = until_reset.saturating_sub(wait + Duration::from_secs(1));
            }
            assert!((100..200).contains(&spent), "{spent} at {each_start} a start");
        }
    }

    #[test]
    fn ordinary_restarts_do_not_wait() {
        assert!(wait(50, DAY, &Shards::all(1)).is_zero());
        assert!(wait(90, DAY / 2, &Shards::all(1)).is_zero());
        assert!(wait(120, DAY, &Shards::all(40)).is_zero());
    }
}
