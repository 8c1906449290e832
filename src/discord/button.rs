//! A button's whole identity: a version, the action and the asker. The question is in the message.

use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, UserId,
};
use strum::{EnumString, IntoStaticStr};

use crate::commands::TOPIC;
use crate::notation::ParameterKind;

/// Buttons outlive releases. Raise this only if an old one would be misread.
const VERSION: &str = "1";

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Action {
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

impl Button {
    pub fn parse(custom_id: &str) -> Option<Self> {
        match custom_id.split(':').collect::<Vec<_>>()[..] {
            [VERSION, action, asker] => {
                Some(Self { action: action.parse().ok()?, asker: asker.parse().ok()? })
            }
            _ => None,
        }
    }

    pub fn custom_id(&self) -> String {
        format!("{VERSION}:{}:{}", <&str>::from(self.action), self.asker)
    }

    /// A row of buttons and a row for each menu, as Discord lays them out.
    pub fn rows(all: &[Self]) -> Vec<CreateActionRow> {
        let buttons: Vec<_> = all.iter().filter_map(Self::as_button).collect();
        let buttons = (!buttons.is_empty()).then_some(CreateActionRow::Buttons(buttons));
        buttons
            .into_iter()
            .chain(all.iter().filter_map(Self::as_menu).map(CreateActionRow::SelectMenu))
            .collect()
    }

    fn as_menu(&self) -> Option<CreateSelectMenu> {
        let (Action::Topic, ParameterKind::Choice(topics)) = (self.action, TOPIC.kind) else {
            return None;
        };
        let options = topics
            .iter()
            .map(|topic| CreateSelectMenuOption::new(topic.title, topic.value))
            .collect();
        Some(
            CreateSelectMenu::new(self.custom_id(), CreateSelectMenuKind::String { options })
                .placeholder("Choose a topic"),
        )
    }

    fn as_button(&self) -> Option<CreateButton> {
        let (label, style) = match self.action {
            Action::Topic | Action::Paste | Action::PasteForServer => return None,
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
