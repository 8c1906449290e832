//! Downloads a file that a user attached, from nowhere but Discord.

use reqwest::Url;
use serenity::all::Attachment;
use tracing::warn;

use super::api::{Api, ApiError};
use crate::notation::Refusal;
use crate::saved::LARGEST_FILE;

const DISCORD_HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];

pub(super) async fn download(api: &Api, attachment: &Attachment) -> Result<Vec<u8>, Refusal> {
    let too_large =
        || Refusal::new(format!("The file is over the limit of {} MB.", LARGEST_FILE / 1_000_000));
    if attachment.size as usize > LARGEST_FILE {
        return Err(too_large());
    }
    let url = Url::parse(&attachment.url).ok().filter(|url| is_trusted(url, api.base.as_ref()));
    let url = url.ok_or_else(|| {
        Refusal::new("The file is not on one of Discord's own hosts, so it was not fetched.")
    })?;
    let unfetched = || {
        Refusal::new("The file could not be fetched from Discord.").fix("Attach it and try again.")
    };
    let failed = |error: reqwest::Error| {
        warn!(error = %ApiError::from(error), "an attachment could not be fetched");
        unfetched()
    };

    let mut response = api.client.get(url).send().await.map_err(failed)?;
    if !response.status().is_success() {
        return Err(unfetched());
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(failed)? {
        bytes.extend(chunk);
        if bytes.len() > LARGEST_FILE {
            return Err(too_large());
        }
    }
    Ok(bytes)
}

fn is_trusted(url: &Url, api_base: Option<&Url>) -> bool {
    match api_base {
        Some(base) => url.origin() == base.origin(),
        None => {
            url.scheme() == "https"
                && url.port().is_none()
                && url.domain().is_some_and(|host| DISCORD_HOSTS.contains(&host))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_discords_hosts_are_trusted_and_not_those_once_a_base_is_set() {
        let trusted = |url: &str, base: Option<&str>| {
            is_trusted(&url.parse().unwrap(), base.map(|base| base.parse().unwrap()).as_ref())
        };
        assert!(trusted("https://cdn.discordapp.com/a.csv", None));
        assert!(!trusted("http://cdn.discordapp.com/a.csv", None));
        assert!(!trusted("https://cdn.discordapp.com.example/a.csv", None));
        assert!(!trusted("https://cdn.discordapp.com@files.example/a.csv", None));
        let base = Some("http://127.0.0.1:8080");
        assert!(trusted("http://127.0.0.1:8080/a.csv", base));
        assert!(!trusted("http://127.0.0.1:8081/a.csv", base));
        assert!(!trusted("https://cdn.discordapp.com/a.csv", base));
    }
}
