//! A button's whole identity: a version, the action and the asker. The question is in the message.

use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, UserId,
};
use strum::{EnumString, IntoStaticStr};

use crate::commands::{self, CommandKind, TOPIC};
use crate::notation::{ParameterKind, Request};
use crate::question::Answer;

/// Buttons outlive releases. Raise this only if an old one would be misread.
const VERSION: &str = "1";
/// Discord's limits.
const LONGEST_ID: usize = 100;
const OFFERS_IN_A_ROW: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Action {
    Details,
    BestPlay,
    Edit,
    Swap,
    Share,
    /// Mends a refused question, whose answer is then shown to all.
    Mend,
    /// Mends a refused question that was asked in private.
    MendPrivate,
    /// Saves the profiles that a refused question lacks, and answers it as the two above do.
    Profiles,
    ProfilesPrivate,
    /// Asks a refused question with one of the names that it could have meant, as those do.
    Offer,
    OfferPrivate,
    /// The form for a pasted table, to be saved for the player or for the server.
    Paste,
    PasteForServer,
    /// The menu under help.
    Topic,
    Confirm,
    Cancel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Button {
    pub action: Action,
    pub asker: UserId,
}

impl Action {
    /// The buttons or the menu under an answer.
    pub fn under(request: &Request, answer: &Answer, is_private: bool) -> Vec<Self> {
        if commands::find(request.command())
            .is_some_and(|command| matches!(command.kind, CommandKind::Help))
        {
            return vec![Self::Topic];
        }
        let Some(question) = answer.canonical() else { return Vec::new() };
        let is_question = commands::calculator(question.command()).is_some();
        let offered = [
            is_question.then_some(Self::Details),
            answer.facts.offers_best_play.then_some(Self::BestPlay),
            is_question.then_some(Self::Edit),
            commands::can_swap(question).then_some(Self::Swap),
            is_private.then_some(Self::Share),
        ];
        offered.into_iter().flatten().collect()
    }
}

impl Button {
    pub fn parse(custom_id: &str) -> Option<Self> {
        let [VERSION, action, asker, ..] = custom_id.splitn(4, ':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let button = Self { action: action.parse().ok()?, asker: asker.parse().ok()? };
        (button.is_an_offer() == Self::offer_in(custom_id).is_some()).then_some(button)
    }

    /// An offer's identity ends with the name that it offers.
    pub fn offer_in(custom_id: &str) -> Option<&str> {
        custom_id.splitn(4, ':').nth(3)
    }

    fn is_an_offer(&self) -> bool {
        matches!(self.action, Action::Offer | Action::OfferPrivate)
    }

    pub fn custom_id(&self) -> String {
        format!("{VERSION}:{}:{}", <&str>::from(self.action), self.asker)
    }

    /// A row of buttons and a row for each menu, as Discord lays them out.
    pub fn rows(all: &[Self], offers: &[String]) -> Vec<CreateActionRow> {
        let offered = all.iter().filter(|it| it.is_an_offer()).flat_map(|button| {
            let ids = offers.iter().map(|name| (format!("{}:{name}", button.custom_id()), name));
            let fitting = ids.filter(|(id, _)| id.encode_utf16().count() <= LONGEST_ID);
            fitting.map(|(id, name)| CreateButton::new(id).label(name).style(ButtonStyle::Success))
        });
        let offered: Vec<_> = offered.collect();
        let buttons: Vec<_> = all.iter().filter_map(Self::as_button).collect();
        let buttons = (!buttons.is_empty()).then_some(CreateActionRow::Buttons(buttons));
        (offered.chunks(OFFERS_IN_A_ROW).map(|row| CreateActionRow::Buttons(row.into())))
            .chain(buttons)
            .chain(all.iter().filter_map(Self::as_menu).map(CreateActionRow::SelectMenu))
            .collect()
    }

    fn as_menu(&self) -> Option<CreateSelectMenu> {
        let (Action::Topic, ParameterKind::Choice(topics)) = (self.action, TOPIC.kind) else {
            return None;
        };
        let options = topics.iter().map(|it| CreateSelectMenuOption::new(it.title, it.value));
        let kind = CreateSelectMenuKind::String { options: options.collect() };
        Some(CreateSelectMenu::new(self.custom_id(), kind).placeholder("Choose a topic"))
    }

    fn as_button(&self) -> Option<CreateButton> {
        let (label, style) = match self.action {
            Action::Topic | Action::Offer | Action::OfferPrivate => return None,
            Action::Paste | Action::PasteForServer => return None,
            Action::Details => ("Details", ButtonStyle::Secondary),
            Action::BestPlay => ("Best play", ButtonStyle::Secondary),
            Action::Edit => ("Edit", ButtonStyle::Secondary),
            Action::Swap => ("Swap sides", ButtonStyle::Secondary),
            Action::Share => ("Share", ButtonStyle::Primary),
            Action::Mend | Action::MendPrivate => ("Edit", ButtonStyle::Primary),
            Action::Profiles | Action::ProfilesPrivate => ("Add profiles", ButtonStyle::Success),
            Action::Confirm => ("Confirm", ButtonStyle::Danger),
            Action::Cancel => ("Cancel", ButtonStyle::Secondary),
        };
        Some(CreateButton::new(self.custom_id()).label(label).style(style))
    }
}
