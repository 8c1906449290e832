//! Discord's HTTP API, with retries that are bounded in count and time.
//!
//! serenity's own client either retries a 429 for ever and keeps a bucket for every interaction,
//! or with its rate limiter off hides how long to wait. So its routes and models go out this way.

use std::time::Duration;

use reqwest::header::{AUTHORIZATION, RETRY_AFTER};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url, redirect};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serenity::http::Route;
use thiserror::Error;
use tokio::time::{Instant, sleep};
use tracing::warn;

const DISCORD: &str = "https://discord.com";
const USER_AGENT: &str = concat!(
    "DiscordBot (https://github.com/serenity-rs/serenity, 0.12) oddjutant/",
    env!("CARGO_PKG_VERSION")
);
const LONGEST_CALL: Duration = Duration::from_secs(10);

pub(super) struct Api {
    client: Client,
    base: Option<Url>,
    authorization: String,
}

/// How hard to try.
#[derive(Debug, Clone, Copy)]
pub(super) struct Patience {
    pub attempts: u32,
    /// The wait after the first failure, unless Discord names one. It doubles each time.
    pub first_wait: Duration,
    /// No attempt starts after this.
    pub until: Instant,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Payload {
    pub json: Value,
    pub files: Vec<File>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct File {
    pub name: String,
    pub media_type: &'static str,
    pub alt_text: Option<String>,
    pub bytes: Vec<u8>,
}

/// It holds no URL, since an interaction's has its token, and none of Discord's own words, which
/// can quote what was sent.
#[derive(Debug, Error)]
pub(super) enum ApiError {
    #[error("Discord answered {status} (error code {code})")]
    Rejected { status: StatusCode, code: u32, retry_after: Option<Duration> },
    #[error("Discord could not be reached, or its answer could not be read: {}", causes(.0))]
    Unreachable(reqwest::Error),
}

impl From<reqwest::Error> for ApiError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(error.without_url())
    }
}

fn causes(error: &reqwest::Error) -> String {
    let chain =
        std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

impl ApiError {
    pub fn has_status(&self, expected: StatusCode) -> bool {
        matches!(self, Self::Rejected { status, .. } if *status == expected)
    }

    pub fn has_code(&self, expected: u32) -> bool {
        matches!(self, Self::Rejected { code, .. } if *code == expected)
    }

    fn may_pass(&self) -> bool {
        match self {
            Self::Rejected { status, .. } => {
                status.is_server_error() || *status == StatusCode::TOO_MANY_REQUESTS
            }
            Self::Unreachable(_) => true,
        }
    }

    async fn from_response(response: Response) -> Self {
        #[derive(Deserialize, Default)]
        struct Body {
            #[serde(default)]
            code: u32,
            retry_after: Option<f64>,
        }
        let status = response.status();
        let header = response
            .headers()
            .get(RETRY_AFTER)
            .and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        let body: Body = response.json().await.unwrap_or_default();
        let retry_after = body
            .retry_after
            .or(header)
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self::Rejected { status, code: body.code, retry_after }
    }
}

impl Api {
    pub fn new(token: &str, base: Option<Url>) -> Result<Self, ApiError> {
        let client = Client::builder()
            .use_rustls_tls()
            .user_agent(USER_AGENT)
            .timeout(LONGEST_CALL)
            .redirect(redirect::Policy::none())
            .build()?;
        Ok(Self { client, base, authorization: format!("Bot {token}") })
    }

    /// It sends no token of its own, and follows no redirect.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// `DISCORD_API_BASE`. While it is set, nothing may reach Discord's own hosts.
    pub fn base(&self) -> Option<&Url> {
        self.base.as_ref()
    }

    pub async fn get<T: DeserializeOwned>(
        &self,
        route: Route<'_>,
        patience: Patience,
    ) -> Result<T, ApiError> {
        Ok(self.call(Method::GET, route, None, patience).await?.json().await?)
    }

    pub async fn send(
        &self,
        method: Method,
        route: Route<'_>,
        payload: Option<&Payload>,
        patience: Patience,
    ) -> Result<(), ApiError> {
        // Reading to the end frees the connection for the next call. The call has been taken either way.
        let _ = self.call(method, route, payload, patience).await?.bytes().await;
        Ok(())
    }

    async fn call(
        &self,
        method: Method,
        route: Route<'_>,
        payload: Option<&Payload>,
        patience: Patience,
    ) -> Result<Response, ApiError> {
        let base = self.base.as_ref().map_or(DISCORD, |base| base.as_str().trim_end_matches('/'));
        let url = route.path().replacen(DISCORD, base, 1);
        let mut attempt = 1;
        loop {
            let request = self
                .client
                .request(method.clone(), &url)
                .header(AUTHORIZATION, &self.authorization);
            let error = match with_payload(request, payload)?.send().await {
                Ok(response) if response.status().is_success() => return Ok(response),
                Ok(response) => ApiError::from_response(response).await,
                Err(error) => error.into(),
            };
            let wait = match error {
                ApiError::Rejected { retry_after: Some(wait), .. } => wait,
                _ => patience.first_wait * 2_u32.pow(attempt - 1),
            };
            if !error.may_pass()
                || attempt >= patience.attempts
                || wait > patience.until.duration_since(Instant::now())
            {
                return Err(error);
            }
            warn!(%error, ?wait, "a call to Discord failed and will be tried again");
            sleep(wait).await;
            attempt += 1;
        }
    }
}

fn with_payload(
    request: RequestBuilder,
    payload: Option<&Payload>,
) -> reqwest::Result<RequestBuilder> {
    let Some(Payload { json, files }) = payload else { return Ok(request) };
    if files.is_empty() {
        return Ok(request.json(json));
    }
    let mut form = Form::new().text("payload_json", json.to_string());
    for (index, file) in files.iter().enumerate() {
        let part = Part::bytes(file.bytes.clone())
            .file_name(file.name.clone())
            .mime_str(file.media_type)?;
        form = form.part(format!("files[{index}]"), part);
    }
    Ok(request.multipart(form))
}
