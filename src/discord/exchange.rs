//! One interaction from arrival to reply: acknowledged in time, answered once, and counted.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use serenity::all::{CreateModal, InteractionId, MessageFlags};
use serenity::http::Route;
use tokio::time::{Instant, timeout};
use tracing::{debug, error, warn};

use super::Bot;
use super::api::{ApiError, Patience, Payload};
use super::failure::Failure;
use super::message::{Files, Message};
use super::metrics::Outcome;

/// Discord allows three seconds for the first response, and the rest is left for retries.
const DEFER_AFTER: Duration = Duration::from_secs(1);
const FIRST_RESPONSE_WINDOW: Duration = Duration::from_secs(3);
const EDIT_WINDOW: Duration = Duration::from_secs(30);
const ALREADY_ACKNOWLEDGED: u32 = 40060;

/// Where an answer goes. A failure is private wherever the answer would have gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    Public,
    Private,
    /// Over the message whose button was pressed.
    InPlace,
}

pub(super) enum Reply {
    Message(Box<Message>),
    Form(CreateModal),
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self::Message(Box::new(message))
    }
}

/// Discord's kinds of first response.
#[derive(Debug, Clone, Copy)]
enum Response {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Form = 9,
}

/// How a message reaches Discord.
#[derive(Debug, Clone, Copy)]
enum Delivery {
    First(Response),
    EditOriginal,
    FollowUp,
}

pub(super) struct Exchange<'a> {
    bot: &'a Bot,
    /// The command or button, for logs and metrics.
    name: &'static str,
    id: InteractionId,
    token: &'a str,
    placement: Placement,
    arrived: Instant,
}

impl<'a> Exchange<'a> {
    pub fn new(
        bot: &'a Bot,
        name: &'static str,
        id: InteractionId,
        token: &'a str,
        placement: Placement,
    ) -> Self {
        Self { bot, name, id, token, placement, arrived: Instant::now() }
    }

    /// Replies with whatever `work` comes to, a failure or a panic included.
    pub async fn attend(self, work: impl Future<Output = Result<Reply, Failure>>) {
        let command = self.name;
        let outcome = match self.reply(self.guarded(work)).await {
            Ok(outcome) => outcome,
            Err(error) if has_expired(&error) => {
                warn!(command, "an interaction expired before its reply, and was dropped");
                Outcome::Expired
            }
            Err(error) => {
                error!(command, %error, "a reply could not be delivered");
                Outcome::Undelivered
            }
        };
        let took = self.arrived.elapsed();
        debug!(command, ?outcome, ?took, "attended");
        self.bot.metrics.record(command, outcome, took);
    }

    async fn guarded(
        &self,
        work: impl Future<Output = Result<Reply, Failure>>,
    ) -> Result<Reply, Failure> {
        if self.bot.closing.is_cancelled() {
            return Err(Failure::Restarting);
        }
        let work = async {
            // No input is known to cause a panic, so the tests of a debug build ask for one.
            #[cfg(debug_assertions)]
            assert_ne!(std::env::var("ODDJUTANT_PANIC_IN").as_deref(), Ok(self.name));
            work.await
        };
        let result = match self
            .bot
            .out_of_time
            .run_until_cancelled(AssertUnwindSafe(work).catch_unwind())
            .await
        {
            Some(Ok(result)) => result,
            Some(Err(_)) => Err(Failure::Panicked),
            None => Err(Failure::Restarting),
        };
        match &result {
            Err(Failure::Panicked) => {
                error!(command = self.name, "a panic was answered with an apology")
            }
            Err(Failure::Refused { refusal, .. }) if let Some(detail) = refusal.store_failure() => {
                error!(command = self.name, detail, "the store failed");
            }
            _ => {}
        }
        result
    }

    async fn reply(
        &self,
        work: impl Future<Output = Result<Reply, Failure>>,
    ) -> Result<Outcome, ApiError> {
        let mut work = pin!(work);
        let (result, is_deferred) = match timeout(DEFER_AFTER, &mut work).await {
            Ok(result) => (result, false),
            Err(_) => (tokio::try_join!(work.map(Ok), self.defer())?.0, true),
        };
        let is_private = self.placement == Placement::Private;
        match result {
            Ok(Reply::Form(form)) => self.respond(Response::Form, json!(form)).await?,
            Ok(Reply::Message(message)) if is_deferred => {
                self.deliver(&message, Delivery::EditOriginal, false).await?
            }
            Ok(Reply::Message(message)) => {
                let response = if self.placement == Placement::InPlace {
                    Response::Update
                } else {
                    Response::Message
                };
                self.deliver(&message, Delivery::First(response), is_private).await?;
            }
            Err(failure) => {
                let outcome = failure.outcome();
                self.refuse(&failure.into_message(), is_deferred).await?;
                return Ok(outcome);
            }
        }
        Ok(Outcome::Answered)
    }

    async fn defer(&self) -> Result<(), ApiError> {
        match self.placement {
            Placement::Public => self.respond(Response::DeferredMessage, json!({})).await,
            Placement::Private => {
                self.respond(Response::DeferredMessage, json!({ "flags": MessageFlags::EPHEMERAL }))
                    .await
            }
            Placement::InPlace => self.respond(Response::DeferredUpdate, json!({})).await,
        }
    }

    async fn refuse(&self, message: &Message, is_deferred: bool) -> Result<(), ApiError> {
        match self.placement {
            _ if !is_deferred => {
                self.deliver(message, Delivery::First(Response::Message), true).await
            }
            Placement::Private => self.deliver(message, Delivery::EditOriginal, false).await,
            Placement::InPlace => self.deliver(message, Delivery::FollowUp, true).await,
            Placement::Public => {
                // A deferral fixes who sees its message, and a follow-up would only fill that message in.
                let patience = self.patience(Delivery::EditOriginal);
                if let Err(error) =
                    self.bot.api.send(Method::DELETE, self.original(), None, patience).await
                {
                    warn!(command = self.name, %error, "a deferral could not be deleted");
                }
                self.deliver(message, Delivery::FollowUp, true).await
            }
        }
    }

    /// If Discord will not take the files, the answer goes without them.
    async fn deliver(
        &self,
        message: &Message,
        delivery: Delivery,
        is_private: bool,
    ) -> Result<(), ApiError> {
        let mut payload = message.payload(is_private, Files::All);
        let mut plainer = [Files::NoPicture, Files::None]
            .into_iter()
            .map(|files| message.payload(is_private, files));
        loop {
            let sent = self.send(delivery, &payload).await;
            let Err(error) = &sent else { return sent };
            let is_about_files =
                !has_expired(error) && !error.has_status(StatusCode::TOO_MANY_REQUESTS);
            let Some(next) = plainer.find(|next| is_about_files && *next != payload) else {
                return sent;
            };
            warn!(command = self.name, %error, "a reply's files were not taken, so it goes with fewer");
            payload = next;
        }
    }

    async fn respond(&self, response: Response, json: Value) -> Result<(), ApiError> {
        self.send(Delivery::First(response), &Payload { json, files: Vec::new() }).await
    }

    async fn send(&self, delivery: Delivery, payload: &Payload) -> Result<(), ApiError> {
        let (api, token, patience) = (&self.bot.api, self.token, self.patience(delivery));
        match delivery {
            Delivery::First(response) => {
                let json = json!({ "type": response as u8, "data": payload.json });
                let payload = Payload { json, files: payload.files.clone() };
                let route = Route::InteractionResponse { interaction_id: self.id, token };
                match api.send(Method::POST, route, Some(&payload), patience).await {
                    // An attempt that seemed to fail had got through.
                    Err(error) if error.has_code(ALREADY_ACKNOWLEDGED) => Ok(()),
                    sent => sent,
                }
            }
            Delivery::EditOriginal => {
                api.send(Method::PATCH, self.original(), Some(payload), patience).await
            }
            Delivery::FollowUp => {
                let route =
                    Route::WebhookFollowupMessages { application_id: self.bot.application, token };
                api.send(Method::POST, route, Some(payload), patience).await
            }
        }
    }

    fn original(&self) -> Route<'_> {
        Route::WebhookOriginalInteractionResponse {
            application_id: self.bot.application,
            token: self.token,
        }
    }

    fn patience(&self, delivery: Delivery) -> Patience {
        match delivery {
            Delivery::First(_) => Patience {
                attempts: 4,
                first_wait: Duration::from_millis(100),
                until: self.arrived + FIRST_RESPONSE_WINDOW,
            },
            _ => Patience {
                attempts: 5,
                first_wait: Duration::from_millis(250),
                until: Instant::now() + EDIT_WINDOW,
            },
        }
    }
}

/// Discord has forgotten the interaction, or its token has run out.
fn has_expired(error: &ApiError) -> bool {
    error.has_status(StatusCode::NOT_FOUND) || error.has_status(StatusCode::UNAUTHORIZED)
}
