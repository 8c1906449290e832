//! The calculation module through its public interface: text in, JSON and prose out.

mod support;
mod survival;
