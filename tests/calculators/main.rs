//! The calculation module through its public interface: text in, JSON and prose out.

mod activation;
mod support;
mod survival;
