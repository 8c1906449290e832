//! The gateway connection. serenity's `Client` keeps it, and the rest of this folder sets limits
//! on what that client does when things go wrong.

mod backoff;
mod client;
mod pacing;
mod progress;
mod watchdog;

pub(super) use client::Connection;
pub(super) use pacing::wait_to_identify;
