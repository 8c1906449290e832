//! What each kind of interaction does.

mod ask;
mod autocomplete;
mod press;
mod slash;
mod stored;

pub(super) use autocomplete::autocomplete;
pub(crate) use autocomplete::suggestions;
pub(super) use press::{button, form};
pub(super) use slash::{slash_command, unknown_command};

use serenity::all::{GuildId, Member, Permissions, User, UserId};

use crate::store::{Asker, Membership};

/// Who caused an interaction, and where.
#[derive(Debug, Clone, Copy)]
struct Player {
    id: UserId,
    asker: Asker,
}

impl Player {
    fn new(user: &User, guild: Option<GuildId>, member: Option<&Member>) -> Self {
        let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
        let can_manage =
            permissions.intersects(Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR);
        let server = guild.map(|guild| Membership { id: guild.get(), can_manage });
        Self { id: user.id, asker: Asker { user: user.id.get(), server } }
    }
}
