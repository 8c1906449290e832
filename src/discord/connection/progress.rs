//! Counts the times that a shard became ready.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use serenity::all::{Context, Event, RawEventHandler};
use tracing::{info, warn};

#[derive(Clone, Default)]
pub(super) struct Progress(Arc<Counts>);

#[derive(Default)]
struct Counts {
    sessions: AtomicU32,
    successes: AtomicU32,
    successes_before_last_attempt: AtomicU32,
}

impl Progress {
    /// New sessions, each of which spent an identify.
    pub fn sessions(&self) -> u32 {
        self.0.sessions.load(Relaxed)
    }

    /// New sessions and resumed ones.
    pub fn successes(&self) -> u32 {
        self.0.successes.load(Relaxed)
    }

    pub fn note_attempt(&self, successes_before: u32) {
        self.0.successes_before_last_attempt.store(successes_before, Relaxed);
    }

    /// No shard has become ready since the last attempt to connect.
    pub fn is_connecting(&self) -> bool {
        self.successes() == self.0.successes_before_last_attempt.load(Relaxed)
    }
}

#[serenity::async_trait]
impl RawEventHandler for Progress {
    async fn raw_event(&self, context: Context, event: Event) {
        match event {
            Event::Ready(_) | Event::Resumed(_) => {
                let resumed = matches!(event, Event::Resumed(_));
                self.0.sessions.fetch_add((!resumed).into(), Relaxed);
                self.0.successes.fetch_add(1, Relaxed);
                info!(shard = context.shard_id.0, resumed, "connected to the gateway");
            }
            // serenity itself reports these only at the debug level.
            Event::Unknown(event) if matches!(&*event.kind, "READY" | "INTERACTION_CREATE") => {
                warn!(event = event.kind, "an event could not be read, and was dropped");
            }
            _ => {}
        }
    }
}
