//! A button's whole identity: a version, the action and the asker. The question is in the message.

use serenity::all::{ButtonStyle, CreateButton, UserId};
use strum::{EnumString, IntoStaticStr};

/// Buttons outlive releases. Raise this only if an old one would be misread.
const VERSION: &str = "1";

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Action {
    Working,
    Edit,
    Swap,
    Share,
    /// Mends a refused question, whose answer is then shown to all.
    Mend,
    /// Mends a refused question that was asked in private.
    MendPrivate,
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

    pub fn component(&self) -> CreateButton {
        let (label, style) = match self.action {
            Action::Working => ("Working", ButtonStyle::Secondary),
            Action::Edit => ("Edit", ButtonStyle::Secondary),
            Action::Swap => ("Swap sides", ButtonStyle::Secondary),
            Action::Share => ("Share", ButtonStyle::Primary),
            Action::Mend | Action::MendPrivate => ("Edit", ButtonStyle::Primary),
            Action::Confirm => ("Confirm", ButtonStyle::Danger),
            Action::Cancel => ("Cancel", ButtonStyle::Secondary),
        };
        CreateButton::new(self.custom_id()).label(label).style(style)
    }
}
