//! What each kind of interaction does.

mod ask;
mod autocomplete;
mod press;
mod profiles;
mod slash;
mod stored;

pub(super) use autocomplete::autocomplete;
pub(crate) use autocomplete::suggestions;
pub(super) use press::{button, form};
pub(super) use slash::{message_command, slash_command, unknown_command};
