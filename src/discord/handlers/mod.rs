//! What each kind of interaction does.

mod ask;
mod autocomplete;
mod message_command;
mod player;
mod press;
mod profiles;
mod slash;
mod stored;

pub(super) use autocomplete::autocomplete;
pub(crate) use autocomplete::suggestions;
pub(super) use message_command::message_command;
pub(super) use press::{button, form};
pub(super) use slash::{slash_command, unknown_command};
