//! Who caused an interaction, and where.

use serenity::all::{GuildId, Member, Permissions, User, UserId};

use crate::store::{Asker, Membership};

#[derive(Debug, Clone, Copy)]
pub(super) struct Player {
    pub id: UserId,
    pub asker: Asker,
}

impl Player {
    pub fn new(user: &User, guild: Option<GuildId>, member: Option<&Member>) -> Self {
        let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
        let can_manage =
            permissions.intersects(Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR);
        let server = guild.map(|guild| Membership { id: guild.get(), can_manage });
        Self { id: user.id, asker: Asker { user: user.id.get(), server } }
    }
}
