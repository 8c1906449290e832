//! Discord's HTTP API, through serenity, with retries that are bounded in count and time.

mod client;
mod error;
mod retry;

pub(super) use client::Api;
pub(super) use error::ApiError;
pub(super) use retry::RetryPolicy;
