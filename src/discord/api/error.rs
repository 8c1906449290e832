//! A failed call, in a form that is safe to log.

use std::time::Duration;

use reqwest::header::RETRY_AFTER;
use reqwest::{Response, StatusCode};
use serde::Deserialize;
use serde_json::Value;
use serenity::http::{DiscordJsonError, HttpError};
use thiserror::Error;

/// Its `Display` has no URL, since an interaction's holds its token, and none of Discord's own
/// words, which can quote what was sent.
#[derive(Debug, Error)]
pub(in crate::discord) enum ApiError {
    #[error("Discord answered {status} (error code {})", reason.as_ref().map_or(0, |reason| reason.code))]
    Rejected {
        status: StatusCode,
        reason: Option<Box<DiscordJsonError>>,
        retry_after: Option<Duration>,
    },
    #[error("Discord could not be reached, or its answer could not be read: {}", causes(.0))]
    Unreachable(reqwest::Error),
    #[error("serenity would not send the request: {0}")]
    Unsent(Box<serenity::Error>),
}

impl From<reqwest::Error> for ApiError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(error.without_url())
    }
}

impl From<serenity::Error> for ApiError {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => Self::Rejected {
                status: response.status_code,
                reason: Some(Box::new(response.error)),
                retry_after: None,
            },
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            other => Self::Unsent(Box::new(other)),
        }
    }
}

fn causes(error: &reqwest::Error) -> String {
    let chain =
        std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

impl ApiError {
    pub(super) async fn from_response(response: Response) -> Self {
        let status = response.status();
        let header = response.headers().get(RETRY_AFTER);
        let header = header.and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        // A ban is answered by Discord's proxy, with the header and a page of HTML.
        let body: Value = response.json().await.unwrap_or_default();
        let retry_after = [header, body["retry_after"].as_f64()]
            .into_iter()
            .filter_map(|seconds| Duration::try_from_secs_f64(seconds?).ok())
            .max();
        let reason = DiscordJsonError::deserialize(body).ok().map(Box::new);
        Self::Rejected { status, reason, retry_after }
    }

    pub fn has_status(&self, expected: StatusCode) -> bool {
        matches!(self, Self::Rejected { status, .. } if *status == expected)
    }

    pub fn reason(&self) -> Option<&DiscordJsonError> {
        match self {
            Self::Rejected { reason, .. } => reason.as_deref(),
            _ => None,
        }
    }

    /// Adds Discord's own words and the fields at fault. Only for calls that hold nothing typed.
    pub fn with_reason(&self) -> String {
        let Some(reason) = self.reason() else { return self.to_string() };
        let fields =
            reason.errors.iter().map(|field| format!("; {}: {}", field.path, field.message));
        format!("{self}: {}{}", reason.message, fields.collect::<String>().trim_end_matches('.'))
    }

    pub fn is_temporary(&self) -> bool {
        match self {
            Self::Rejected { status, .. } => {
                status.is_server_error() || *status == StatusCode::TOO_MANY_REQUESTS
            }
            Self::Unreachable(_) => true,
            Self::Unsent(_) => false,
        }
    }
}
