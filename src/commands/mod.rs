//! Every command that needs no store: the games' own, and `odds`, `table` and `help`.

mod catalogue;
mod command;
#[cfg(feature = "bot")]
mod complete;
mod context;
mod dispatch;
mod help;
mod inline_options;
mod odds;
#[cfg(feature = "bot")]
mod swap;
mod tables;

pub(crate) use command::{Command, CommandKind};
pub(crate) use context::Context;
pub use dispatch::answer;
pub(crate) use dispatch::answer_in;
#[cfg(feature = "bot")]
pub(crate) use {
    catalogue::calculator,
    complete::{Slot, completions},
    context::has_long_line,
    help::TOPIC,
    odds::QUESTION,
    swap::{can_swap, swapped},
};
#[cfg(feature = "terminal")]
pub(crate) use {
    catalogue::{all, find},
    context::{SavedNames, ServerDefault, Unread},
};
