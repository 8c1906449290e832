//! serenity's HTTP client, as this bot sets it up.

use std::time::Duration;

use reqwest::{Client, Url, redirect};
use serde::de::DeserializeOwned;
use serenity::all::{Http, HttpBuilder};
use serenity::http::Request;

use super::error::ApiError;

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
