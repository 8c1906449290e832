//! **Odds**, in the menu that a long press on a message opens.

use serenity::all::{CommandInteraction, Message as Posted};

use super::ask::Asking;
use super::player::Player;
use crate::commands::{Context, QUESTION};
use crate::discord::bot::Bot;
use crate::discord::embed;
use crate::discord::exchange::{Exchange, Placement};
use crate::notation::{Refusal, Request};

pub(in crate::discord) async fn message_command(
    bot: &Bot,
    interaction: &CommandInteraction,
    target: Posted,
) {
    let CommandInteraction { id, token, user, guild_id, member, .. } = interaction;
    let asking =
        Asking { bot, player: Player::new(user, *guild_id, member.as_deref()), is_private: false };
    // One of our own answers has no text, but it carries its question.
    let carried = || Some(embed::question_in(target.embeds.first()?)?.to_string());
    let text = Some(target.content.clone()).filter(|text| !text.trim().is_empty()).or_else(carried);
    let answer = async {
        let no_text = || {
            Refusal::new("That message has no text.")
                .fix("Use Odds on one such as `6 inf 2 art vs 8 inf`.")
        };
        let request = Request::new("odds").with(QUESTION.name, text.ok_or_else(no_text)?);
        asking.typed(request, Context::default()).await
    };
    Exchange::new(bot, "odds-message", *id, token, Placement::Public).attend(answer).await;
}
