//! Buttons, and the form that Edit opens. Each finds its question in the message that it is under.

use serenity::all::{
    ComponentInteraction, ComponentInteractionDataKind, Message as Posted, MessageFlags,
    ModalInteraction,
};

use super::ask::{Asking, Player};
use super::{profiles, stored};
use crate::commands::{self, Command};
use crate::discord::bot::Bot;
use crate::discord::button::{Action, Button};
use crate::discord::exchange::{Exchange, Placement, Reply};
use crate::discord::failure::Failure;
use crate::discord::message::Message;
use crate::discord::{embed, form};
use crate::notation::{Refusal, Request};
use crate::report::Report;

struct Press<'a> {
    asking: Asking<'a>,
    button: Button,
    question: Request,
    /// The text of the message.
    shown: String,
    placement: Placement,
    offer: Option<String>,
}

impl<'a> Press<'a> {
    fn read(
        bot: &'a Bot,
        player: Player,
        custom_id: &str,
        under: &Posted,
        chosen: Option<&String>,
    ) -> Option<Self> {
        let button = Button::parse(custom_id)?;
        let question = match button.action {
            Action::Topic => Request::new("help").with(commands::TOPIC.name, chosen?),
            _ => embed::question_in(under.embeds.first()?)?,
        };
        let was_private = under.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        let placement = match button.action {
            Action::Details
            | Action::MendPrivate
            | Action::ProfilesPrivate
            | Action::OfferPrivate => Placement::Private,
            Action::Share | Action::Mend | Action::Profiles | Action::Offer => Placement::Public,
            // Only its asker's press may alter a message.
            _ if player.id == button.asker => Placement::InPlace,
            Action::Edit | Action::Swap | Action::BestPlay if !was_private => Placement::Public,
            _ => Placement::Private,
        };
        let is_private =
            placement == Placement::Private || (placement == Placement::InPlace && was_private);
        let shown = under.embeds.first().and_then(|it| it.description.clone()).unwrap_or_default();
        Some(Self {
            asking: Asking { bot, player, is_private },
            button,
            question,
            shown,
            placement,
            offer: Button::offer_in(custom_id).map(str::to_owned),
        })
    }

    fn command(&self) -> Result<&'static Command, Failure> {
        commands::find(self.question.command()).ok_or(Failure::UnknownButton)
    }

    async fn act(self) -> Result<Reply, Failure> {
        let Asking { bot, player, .. } = self.asking;
        match self.button.action {
            Action::Details => self.asking.again(self.question, true).await,
            Action::Share | Action::Topic => self.asking.again(self.question, false).await,
            Action::Swap => {
                let answered = self.asking.again(commands::swapped(&self.question), false).await;
                answered.map_err(|failure| failure.titled("These sides cannot be swapped"))
            }
            Action::BestPlay => {
                let calculator = commands::calculator(self.question.command());
                let best = calculator.and_then(|calculator| calculator.about().best_play);
                self.asking.again(best.ok_or(Failure::UnknownButton)?(self.question), false).await
            }
            Action::Edit | Action::Mend | Action::MendPrivate => {
                Ok(Reply::Form(form::filled_in(self.command()?, &self.question, self.button)))
            }
            Action::Profiles | Action::ProfilesPrivate => {
                profiles::form(&self.asking, self.question, self.button, &self.shown).await
            }
            Action::Offer | Action::OfferPrivate => {
                // The refusal knows where the name stood, so it is made again.
                let refused = self.asking.typed(self.question.clone()).await;
                let Err(Failure::Refused { refusal, .. }) = &refused else { return refused };
                match self.offer.and_then(|offer| mended(&self.question, refusal, &offer)) {
                    Some(mended) => self.asking.typed(mended).await,
                    None => refused,
                }
            }
            Action::Paste | Action::PasteForServer => Err(Failure::UnknownButton),
            Action::Confirm | Action::Cancel if self.placement != Placement::InPlace => {
                Err(Refusal::new("Only the player who asked can decide this.").into())
            }
            Action::Confirm => stored::confirm(bot, player, self.question).await,
            Action::Cancel => Ok(Message::new(Report::new("Nothing was changed")).into()),
        }
    }

    async fn submit(self, form: &ModalInteraction) -> Result<Reply, Failure> {
        if matches!(self.button.action, Action::Profiles | Action::ProfilesPrivate) {
            return profiles::submit(&self.asking, self.question, &form.data).await;
        }
        let submitted = form::Submitted::read(self.command()?, &form.data);
        let request = submitted.request().map_err(|refusal| {
            let lines = submitted.lines.options();
            let edited =
                lines.fold(self.question.clone(), |old, (name, line)| old.with(name, line));
            self.asking.offer_to_mend(refusal.into(), edited)
        })?;
        let mut context = self.asking.look_up(&request).await?;
        // A canonical line that outgrew the limit on typing must still go through the form.
        context.is_canonical =
            self.button.action == Action::Edit && commands::has_long_line(&self.question);
        self.asking.typed_in(context, request).await
    }
}

/// `odds` has no option of the name that its refusal blames, but only the one.
fn mended(question: &Request, refusal: &Refusal, offer: &str) -> Option<Request> {
    let blamed = question.options().find(|(name, _)| Some(*name) == refusal.option());
    let (name, text) = blamed.or(question.options().next())?;
    Some(question.clone().with(name, refusal.mended(text, offer)?))
}

pub(in crate::discord) async fn button(bot: &Bot, interaction: &ComponentInteraction) {
    let player = Player::new(&interaction.user, interaction.guild_id, interaction.member.as_ref());
    let exchange =
        |name, placement| Exchange::new(bot, name, interaction.id, &interaction.token, placement);
    let chosen = match &interaction.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first(),
        _ => None,
    };
    match Press::read(bot, player, &interaction.data.custom_id, &interaction.message, chosen) {
        Some(it) => exchange(it.button.action.into(), it.placement).attend(it.act()).await,
        None => exchange("unknown", Placement::Private).fail(Failure::UnknownButton).await,
    }
}

pub(in crate::discord) async fn form(bot: &Bot, interaction: &ModalInteraction) {
    let player = Player::new(&interaction.user, interaction.guild_id, interaction.member.as_ref());
    let exchange =
        |placement| Exchange::new(bot, "form", interaction.id, &interaction.token, placement);
    let action = Button::parse(&interaction.data.custom_id).map(|button| button.action);
    if let Some(action @ (Action::Paste | Action::PasteForServer)) = action {
        let table = form::boxes(&interaction.data).map(|(_, text)| text).collect();
        let import = stored::import(bot, player, action, table);
        return exchange(Placement::Private).attend(import).await;
    }
    let under = interaction.message.as_deref();
    match under.and_then(|it| Press::read(bot, player, &interaction.data.custom_id, it, None)) {
        Some(press) => exchange(press.placement).attend(press.submit(interaction)).await,
        None => exchange(Placement::Private).fail(Failure::UnknownButton).await,
    }
}
