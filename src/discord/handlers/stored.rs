//! `/saved` and `/defaults`. Their replies are always private.

use futures_util::future::OptionFuture;
use serenity::all::Attachment;

use super::player::Player;
use crate::discord::attachment;
use crate::discord::bot::Bot;
use crate::discord::button::Action;
use crate::discord::exchange::Reply;
use crate::discord::failure::Failure;
use crate::discord::message::Message;
use crate::notation::Request;
use crate::report::Report;
use crate::saved::{self, Extras, Outcome};

pub(super) async fn run(
    bot: &Bot,
    player: Player,
    request: Request,
    file: Option<&Attachment>,
) -> Result<Reply, Failure> {
    run_with(bot, player, request, file, false).await
}

/// The permission is checked again, as it stands when the button is pressed.
pub(super) async fn confirm(bot: &Bot, player: Player, request: Request) -> Result<Reply, Failure> {
    run_with(bot, player, request, None, true).await
}

async fn run_with(
    bot: &Bot,
    player: Player,
    request: Request,
    file: Option<&Attachment>,
    confirmed: bool,
) -> Result<Reply, Failure> {
    // The place in the lane is taken first, which also limits downloads in progress.
    let place = bot.pool.store.join(player.id)?;
    let file = OptionFuture::from(file.map(|file| attachment::download(&bot.api, file))).await;
    let extras = Extras { file: file.transpose()?, confirmed };
    let (store, asked) = (bot.store.clone(), request.clone());
    let outcome = place.run(move || saved::run(&store, &player.asker, &asked, extras)).await??;
    let message = match outcome {
        Outcome::Done(report) => Message::new(report),
        Outcome::File { report, name, bytes } => Message::new(report).with_csv(name, bytes),
        Outcome::Confirm(report) => Message::refusal(Report { question: Some(request), ..report })
            .with_buttons(player.id, [Action::Confirm, Action::Cancel]),
    };
    Ok(message.into())
}
