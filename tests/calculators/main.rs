//! The calculation module through its public interface: text in, JSON and prose out.

mod activation;
mod battle;
mod commands;
mod decisions;
mod duel;
mod support;
mod survival;
