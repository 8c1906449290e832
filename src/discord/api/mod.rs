//! Discord's HTTP API, through serenity, with retries that are bounded in count and time.

mod error;

pub(super) use error::ApiError;

use backon::{ExponentialBuilder, Retryable};
use reqwest::{Client, StatusCode, Url, redirect};
use serde::de::DeserializeOwned;
use serenity::all::{Http, HttpBuilder};
use serenity::http::Request;
use std::time::Duration;
use tokio::time::Instant;
use tracing::warn;

const LONGEST_CALL: Duration = Duration::from_secs(10);

pub(in crate::discord) struct Api {
    pub http: Http,
    /// The connections under `http`. By itself it sends no token, and follows no redirect.
    pub client: Client,
    /// `DISCORD_API_BASE`. While it is set, nothing may reach Discord's own hosts.
    pub base: Option<Url>,
}

impl Api {
    pub fn new(token: &str, base: Option<Url>) -> reqwest::Result<Self> {
        let client =
            Client::builder().timeout(LONGEST_CALL).redirect(redirect::Policy::none()).build()?;
        Ok(Self { http: http(token, &client, base.as_ref()), client, base })
    }

    /// serenity's `Client` must own its `Http`, which cannot be cloned.
    pub fn copy_of_http(&self) -> Http {
        http(self.http.token(), &self.client, self.base.as_ref())
    }

    /// Like `Http::fire`, which would discard how long a 429 says to wait.
    pub async fn fire<T: DeserializeOwned>(&self, request: Request<'_>) -> Result<T, ApiError> {
        let request = request.build(&self.client, self.http.token(), self.http.proxy.as_deref())?;
        let response = request.send().await?;
        if !response.status().is_success() {
            return Err(ApiError::from_response(response).await);
        }
        Ok(response.json().await?)
    }
}

fn http(token: &str, client: &Client, base: Option<&Url>) -> Http {
    let mut http = HttpBuilder::new(token)
        .client(client.clone())
        // The rate limiter retries a 429 for ever, keeps a bucket for every interaction, and
        // ignores the proxy.
        .ratelimiter_disabled(true);
    if let Some(base) = base {
        http = http.proxy(base.as_str());
    }
    http.build()
}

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
