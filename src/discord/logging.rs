//! Logs go to standard error. At the default level they hold no token and nothing typed.

use std::io::{IsTerminal, stderr};

use tracing::{Metadata, debug, error};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;

use crate::settings::{SettingError, Settings};

const DEFAULT_FILTER: &str = "warn,oddjutant=info";

pub(super) fn start(settings: &Settings) -> Result<(), SettingError> {
    let filter = settings.parsed("RUST_LOG", "a log filter, such as oddjutant=debug", |text| {
        EnvFilter::try_new(text).ok()
    })?;
    let is_json = settings.parsed("ODDJUTANT_LOG_FORMAT", "text or json", |text| {
        match text.to_lowercase().as_str() {
            "text" => Some(false),
            "json" => Some(true),
            _ => None,
        }
    })?;
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter.unwrap_or_else(|| EnvFilter::new(DEFAULT_FILTER)))
        .with_writer(stderr)
        .with_ansi(stderr().is_terminal());
    if is_json == Some(true) {
        logs.json().flatten_event(true).finish().with(filter_fn(is_safe)).init();
    } else {
        logs.finish().with(filter_fn(is_safe)).init();
    }

    std::panic::set_hook(Box::new(|panic| {
        error!(at = panic.location().map(ToString::to_string), "panic");
        // A panic's message can quote what was typed.
        debug!(said = panic.payload_as_str(), "panic");
    }));
    Ok(())
}

/// Even at `info` and `warn`, serenity's spans hold whole events and requests, its websocket quotes
/// a frame that it cannot read, and its HTTP client quotes a URL with an interaction's token.
fn is_safe(entry: &Metadata) -> bool {
    let Some(module) = entry.target().strip_prefix("serenity::") else { return true };
    !(entry.is_span() || module.starts_with("gateway::ws") || module.starts_with("http"))
}
