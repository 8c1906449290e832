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
