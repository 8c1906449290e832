//! The calculation module through its public interface: text in, JSON and prose out.

mod activation;
mod battle;
mod commands;
mod decisions;
mod duel;
mod headlines;
mod odds;
#[cfg(feature = "bot")]
mod phone;
mod reading;
mod support;
mod survival;
