//! Every way that an interaction can go unanswered, and what its user is told. It is always private.

use super::button::{Action, Button};
use super::message::Message;
use super::metrics::Outcome;
use crate::notation::{Refusal, Request};
use crate::question::LONGEST_CANONICAL_FORM;
use crate::report::Report;

#[derive(Debug)]
pub(super) enum Failure {
    Refused {
        headline: &'static str,
        refusal: Refusal,
        typed: Option<Typed>,
    },
    /// A button that this release cannot act on.
    UnknownButton,
    /// A command that Discord offered, but that this release does not have.
    UnknownCommand,
    Busy,
    Restarting,
    Panicked,
}

/// What was typed and a button to mend it, so that a typing mistake on a phone costs no retyping.
#[derive(Debug)]
pub(super) struct Typed {
    pub request: Request,
    pub button: Button,
    /// Profiles that were typed for it and could not be read, a line each.
    pub unsaved: Vec<String>,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let headline = match () {
            () if refusal.is_over_budget() => "Too big to solve",
            () if refusal.store_failure().is_some() => "The store is unavailable",
            () if !refusal.offers().is_empty() => "Which one?",
            () if refusal.unknown_name().is_some() && !refusal.has_suggestion() => {
                "That needs a profile"
            }
            () => "That needs a change",
        };
        Self::Refused { headline, refusal, typed: None }
    }
}

impl Failure {
    pub fn keeping(mut self, kept: Typed) -> Self {
        if let Self::Refused { typed, .. } = &mut self {
            let fits = kept.request.to_string().chars().count() <= LONGEST_CANONICAL_FORM;
            *typed = fits.then_some(kept);
        }
        self
    }

    pub fn with_unsaved(mut self, unsaved: Vec<String>) -> Self {
        if let Self::Refused { headline, typed: Some(typed), .. } = &mut self {
            (*headline, typed.unsaved) = ("That profile was not saved", unsaved);
        }
        self
    }

    /// Says what a plain refusal was of.
    pub fn titled(self, headline: &'static str) -> Self {
        match self {
            Self::Refused { refusal, typed, .. } if !refusal.is_over_budget() => {
                Self::Refused { headline, refusal, typed }
            }
            other => other,
        }
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Refused { refusal, .. } if refusal.is_over_budget() => Outcome::OverBudget,
            Self::Refused { refusal, .. } if refusal.store_failure().is_some() => {
                Outcome::StoreFailed
            }
            Self::Refused { .. } | Self::UnknownButton | Self::UnknownCommand => Outcome::Refused,
            Self::Busy => Outcome::Busy,
            Self::Restarting => Outcome::Restarting,
            Self::Panicked => Outcome::Panicked,
        }
    }

    pub fn into_message(self) -> Message {
        let (headline, advice) = match self {
            Self::Refused { headline, refusal, typed } => {
                return refusal_message(headline, &refusal, typed);
            }
            Self::UnknownButton => (
                "This button cannot be used",
                "It is from another version of Oddjutant, or its message no longer shows the question. Type the question again.",
            ),
            Self::UnknownCommand => (
                "This command has changed",
                "Discord is showing an old version of it. Try again in a minute.",
            ),
            Self::Busy => (
                "Oddjutant is busy",
                "There are too many questions waiting. Please try again in a moment.",
            ),
            Self::Restarting => ("Oddjutant is restarting", "Please try again in a moment."),
            Self::Panicked => (
                "Sorry, something went wrong",
                "The fault is Oddjutant's, not yours, and it has been logged.",
            ),
        };
        Message::refusal(Report { lines: vec![advice.to_owned()], ..Report::new(headline) })
    }
}

fn refusal_message(headline: &str, refusal: &Refusal, typed: Option<Typed>) -> Message {
    let problem = match refusal.option() {
        Some(option) => format!("In `{option}`: {}", refusal.problem()),
        None => refusal.problem().to_owned(),
    };
    let lines: Vec<_> = [problem].into_iter().chain(refusal.advice().map(str::to_owned)).collect();
    let Some(Typed { request, button, unsaved }) = typed else {
        return Message::refusal(Report { lines, ..Report::new(headline) });
    };
    let is_private = button.action == Action::MendPrivate;
    let profiles = (refusal.unknown_name().is_some() || !unsaved.is_empty())
        .then_some(if is_private { Action::ProfilesPrivate } else { Action::Profiles });
    let offer = if is_private { Action::OfferPrivate } else { Action::Offer };
    let lines = [lines, unsaved].concat();
    Message::refusal(Report { question: Some(request), lines, ..Report::new(headline) })
        .with_buttons(button.asker, profiles.into_iter().chain([offer, button.action]))
        .offering(refusal.offers())
}
