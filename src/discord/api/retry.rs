//! When a failed call is tried again.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use reqwest::StatusCode;
use tokio::time::Instant;
use tracing::warn;

use super::error::ApiError;

/// For a 429 whose own wait is not known. serenity does not pass it on.
const SHORTEST_WAIT_AFTER_429: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy)]
pub(in crate::discord) struct RetryPolicy {
    pub retries: usize,
    /// The wait after the first failure, unless Discord names one. It doubles each time.
    pub first_wait: Duration,
    /// No attempt starts after this.
    pub deadline: Instant,
}

impl RetryPolicy {
    pub async fn run<T, Call: Future<Output = Result<T, ApiError>>>(
        self,
        call: impl FnMut() -> Call,
    ) -> Result<T, ApiError> {
        let backoff =
            ExponentialBuilder::new().with_min_delay(self.first_wait).with_max_times(self.retries);
        call.retry(backoff)
            .when(ApiError::is_temporary)
            .adjust(|error, wait| self.wait(error, wait?))
            .notify(|error, wait| warn!(%error, ?wait, "a call failed and will be tried again"))
            .await
    }

    fn wait(&self, error: &ApiError, backoff: Duration) -> Option<Duration> {
        let wait = match error {
            ApiError::Rejected { retry_after: Some(named), .. } => *named,
            _ if error.has_status(StatusCode::TOO_MANY_REQUESTS) => {
                backoff.max(SHORTEST_WAIT_AFTER_429)
            }
            _ => backoff,
        };
        (wait <= self.deadline.duration_since(Instant::now())).then_some(wait)
    }
}
