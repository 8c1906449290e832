//! The state that every interaction shares.

use std::convert::Infallible;
use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::api::Api;
use super::metrics::Metrics;
use super::pool::Pool;
use crate::store::Store;

pub(super) struct Bot {
    pub api: Api,
    pub store: Arc<Store>,
    pub pool: Pool,
    pub metrics: Arc<Metrics>,
    /// Interactions that have not been replied to yet.
    pub unfinished: TaskTracker,
    /// Cancelled when the process starts to stop. New work is then refused.
    pub closing: CancellationToken,
    /// Cancelled when it can wait no longer for the work that it has.
    pub out_of_time: CancellationToken,
}

/// Handlers reply to their own failures, so they return no error to poise.
pub(super) type Invocation<'a> = poise::ApplicationContext<'a, Arc<Bot>, Infallible>;
