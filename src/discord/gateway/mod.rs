//! Keeps each shard connected to Discord's gateway.
//!
//! serenity's shard runner is not used. In 0.12 it spins a core after a close with no code and
//! after closes 4010 and 4011, identifies over and over after 4012, and resumes with no back-off,
//! and it reports none of this to its caller.

mod connection;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use reqwest::Url;
use serenity::all::Interaction;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;
use tracing::warn;

use super::Fatal;
use super::config::Shards;
use super::metrics::Metrics;
use super::startup::GatewayOffer;
use connection::{Connection, Ending, Session};

/// Discord's five seconds, and a margin for the time that a socket takes to open.
const IDENTIFY_SPACING: Duration = Duration::from_secs(6);
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// At this pace a shard that never holds stays under Discord's 1,000 identifies a day.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub(super) struct Gateway {
    pub token: String,
    pub offer: GatewayOffer,
    pub shards: Shards,
    /// `DISCORD_API_BASE` is set, so no address but the one it gave may be used.
    pub is_redirected: bool,
    pub metrics: Arc<Metrics>,
    pub on_interaction: Box<dyn Fn(Interaction) + Send + Sync>,
    pub stop: CancellationToken,
}

impl Gateway {
    /// Runs until told to stop, or until Discord says that trying again is no use.
    pub async fn run(&self) -> Result<(), Fatal> {
        let allowance = self.offer.session_start_limit;
        let mut first_identify = Instant::now();
        if let Some(spent) =
            allowance.filter(|allowance| allowance.remaining < self.shards.own.clone().count())
        {
            let wait = Duration::from_millis(spent.reset_after);
            warn!(
                ?wait,
                "today's identifies are spent, and one more would reset the token; waiting"
            );
            first_identify += wait;
        }
        let lanes = allowance
            .and_then(|allowance| allowance.max_concurrency)
            .unwrap_or(1)
            .clamp(1, self.shards.total);
        let next_identify: Vec<_> = (0..lanes).map(|_| Mutex::new(first_identify)).collect();
        let shards = self
            .shards
            .own
            .clone()
            .map(|shard| self.keep_connected(shard, &next_identify[(shard % lanes) as usize]));
        try_join_all(shards).await.map(drop)
    }

    async fn keep_connected(
        &self,
        shard: u32,
        next_identify: &Mutex<Instant>,
    ) -> Result<(), Fatal> {
        let mut session: Option<Session> = None;
        let mut wait = Duration::ZERO;
        loop {
            let must_identify = session.is_none();
            let turn = async {
                sleep(wait.mul_f64(1.0 + fastrand::f64() / 4.0)).await;
                if must_identify {
                    let mut next = next_identify.lock().await;
                    sleep_until(*next).await;
                    *next = Instant::now() + IDENTIFY_SPACING;
                }
            };
            if self.stop.run_until_cancelled(turn).await.is_none() {
                return Ok(());
            }

            let opened = Instant::now();
            let mut connection = Connection::new(self, shard, &mut session);
            let ending = connection.run().await;
            let was_useful = connection.carried_an_interaction();
            let has_identified = must_identify && connection.was_opened();
            drop(connection);
            let cause = match ending {
                Ending::Stopped => return Ok(()),
                Ending::Fatal(fatal) => return Err(fatal),
                Ending::Dropped(cause) => cause,
            };
            session.take_if(|session| !session.is_worth_resuming());
            let held = opened.elapsed() > LONGEST_WAIT || (was_useful && session.is_some());
            // All of the bot's shards draw on one allowance of identifies.
            let longest =
                if has_identified { LONGEST_WAIT * self.shards.total } else { LONGEST_WAIT };
            wait = if held { FIRST_WAIT } else { (wait * 2).clamp(FIRST_WAIT, longest) };
            self.metrics.reconnects.inc();
            warn!(
                shard,
                cause,
                ?wait,
                will_resume = session.is_some(),
                "the gateway connection ended"
            );
        }
    }

    /// Where Discord says to resume, unless that would leave the host that stands in for it.
    fn resume_url(&self, offered: Option<String>) -> Option<String> {
        let origin = |url: &str| Url::parse(url).map(|url| url.origin()).ok();
        offered.filter(|offered| !self.is_redirected || origin(offered) == origin(&self.offer.url))
    }
}
