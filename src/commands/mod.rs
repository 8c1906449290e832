//! Every command that needs no store: the games' own, and `table` and `help`.

mod catalogue;
mod command;
mod complete;
mod dispatch;
mod help;
mod swap;
mod tables;

pub(crate) use catalogue::{all, calculator, find};
pub(crate) use command::{Command, CommandKind};
pub(crate) use complete::completions;
pub use dispatch::answer;
pub(crate) use dispatch::{Context, ServerDefault, answer_in, has_long_line};
pub(crate) use swap::{can_swap, swapped};
