//! The calculation module through its public interface: text in, JSON and prose out.

mod activation;
mod duel;
mod commands;
mod decisions;
mod support;
mod survival;
