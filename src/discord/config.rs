//! The bot's settings, checked before anything starts.

use std::net::{SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use reqwest::Url;
use serenity::all::GuildId;

use crate::settings::{SettingError, Settings};

/// It has no `Debug`, so that the token cannot be logged by accident.
pub(super) struct Config {
    pub token: String,
    pub guild: Option<GuildId>,
    pub api_base: Option<Url>,
    pub database: Option<PathBuf>,
    pub monitor: Option<SocketAddr>,
    pub shards: Option<Shards>,
}

/// The shards that this process carries, out of all of the bot's.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Shards {
    pub own: RangeInclusive<u32>,
    pub total: u32,
}

impl Config {
    pub fn read(settings: &Settings) -> Result<Self, SettingError> {
        let token = settings.parsed(
            "DISCORD_TOKEN",
            "the bot's token alone, with no spaces or quotes in it",
            token,
        )?;
        Ok(Self {
            token: token.ok_or_else(|| SettingError {
                name: "DISCORD_TOKEN",
                problem: "is not set. Copy .env.example to .env and put the bot's token there: it is on the Bot page \
                          of your application at https://discord.com/developers/applications."
                    .to_owned(),
            })?,
            guild: settings.parsed("DISCORD_GUILD_ID", "a server's id, which is all digits", |text| text.parse().ok())?,
            api_base: settings.parsed("DISCORD_API_BASE", "a URL such as http://127.0.0.1:8080", |text| {
                Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && url.query().is_none())
            })?,
            database: settings.database()?,
            monitor: monitor_address(settings)?,
            shards: settings.parsed("ODDJUTANT_SHARDS", "a range and a total, counted from 0, such as 0-3/8", Shards::parse)?,
        })
    }
}

pub(super) fn monitor_address(settings: &Settings) -> Result<Option<SocketAddr>, SettingError> {
    settings.parsed("ODDJUTANT_HTTP", "an address and port, such as 127.0.0.1:8080", |text| {
        text.to_socket_addrs().ok()?.next()
    })
}

fn token(text: &str) -> Option<String> {
    let token = text.strip_prefix("Bot ").unwrap_or(text);
    let is_plain = |character: char| character.is_ascii_graphic() && !"\"'".contains(character);
    token.chars().all(is_plain).then(|| token.to_owned())
}

impl Shards {
    pub fn all(total: u32) -> Self {
        Self { own: 0..=total.saturating_sub(1), total: total.max(1) }
    }

    /// How many this process carries.
    pub fn count(&self) -> u32 {
        self.own.end() - self.own.start() + 1
    }

    fn parse(text: &str) -> Option<Self> {
        let (own, total) = text.split_once('/')?;
        let (first, last) = own.split_once('-').unwrap_or((own, own));
        let [first, last, total] =
            [first, last, total].map(|number| number.trim().parse::<u16>().ok().map(u32::from));
        Some(Self { own: first?..=last?, total: total? })
            .filter(|shards| !shards.own.is_empty() && last < total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_range_lies_inside_its_total() {
        assert_eq!(Shards::parse("2-3/8"), Some(Shards { own: 2..=3, total: 8 }));
        assert_eq!(Shards::parse("1/2"), Some(Shards { own: 1..=1, total: 2 }));
        for malformed in ["3-2/8", "0-8/8", "0/0", "4", "a-b/c"] {
            assert_eq!(Shards::parse(malformed), None, "{malformed}");
        }
    }
}
