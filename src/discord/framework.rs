//! poise, which routes each interaction to its handler.

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::sync::Arc;

use poise::{CommandParameter, FrameworkError, FrameworkOptions};
use serenity::all::{
    Context, CreateAllowedMentions, FullEvent, GatewayIntents, Http, HttpBuilder, Interaction,
    Shard, ShardId, ShardInfo, ShardManager, ShardManagerOptions, ShardMessenger, ShardRunner,
    ShardRunnerOptions, UserId,
};
use tokio::net::TcpListener;
use tokio::sync::Mutex;
use tracing::error;

use super::definitions::{self, Definition};
use super::{Bot, Fatal, handlers};

/// Handlers reply to their own failures, so poise never has an error's text to show.
pub(super) type Invocation<'a> = poise::ApplicationContext<'a, Arc<Bot>, Infallible>;

pub(super) struct Framework {
    bot: Arc<Bot>,
    options: FrameworkOptions<Arc<Bot>, Infallible>,
    context: Context,
    manager: Arc<ShardManager>,
}

impl Framework {
    pub async fn new(bot: Arc<Bot>, token: &str) -> Result<Self, Fatal> {
        let options = FrameworkOptions {
            commands: definitions::all().iter().map(command).collect(),
            event_handler: |framework, event| Box::pin(on_event(framework.user_data, event)),
            on_error: |error| Box::pin(on_error(error)),
            allowed_mentions: Some(CreateAllowedMentions::new()),
            // Otherwise poise remembers every user for ever.
            manual_cooldowns: true,
            ..FrameworkOptions::default()
        };
        // poise sends autocomplete choices with this. It obeys the base only with the limiter off.
        let mut http =
            HttpBuilder::new(token).client(bot.api.client().clone()).ratelimiter_disabled(true);
        if let Some(base) = bot.api.base() {
            http = http.proxy(base.as_str());
        }
        let (context, manager) = detached_context(Arc::new(http.build())).await?;
        Ok(Self { bot, options, context, manager })
    }

    pub async fn dispatch(self: Arc<Self>, interaction: Interaction) {
        let framework = poise::FrameworkContext {
            serenity_context: &self.context,
            bot_id: UserId::new(self.bot.application.get()),
            options: &self.options,
            user_data: &self.bot,
            shard_manager: &self.manager,
        };
        poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction }).await;
    }
}

fn command(definition: &Definition) -> poise::Command<Arc<Bot>, Infallible> {
    let parameters = definition.parameters.iter().map(|parameter| CommandParameter {
        name: parameter.name.into(),
        name_localizations: Vec::new().into(),
        description: Some(parameter.summary.into()),
        description_localizations: Vec::new().into(),
        required: parameter.required,
        channel_types: None,
        choices: Vec::new().into(),
        type_setter: None,
        autocomplete_callback: Some(|invocation, typed| {
            Box::pin(handlers::autocomplete(invocation, typed))
        }),
        __non_exhaustive: (),
    });
    let mut command = poise::Command::default();
    command.name = definition.name.into();
    command.parameters = parameters.collect();
    command.subcommands = definition.subcommands.iter().map(self::command).collect();
    command.slash_action = Some(|invocation| {
        Box::pin(async move {
            handlers::slash_command(invocation).await;
            Ok(())
        })
    });
    command
}

async fn on_event(bot: &Bot, event: &FullEvent) -> Result<(), Infallible> {
    match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            handlers::button(bot, press).await
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            handlers::form(bot, form).await
        }
        _ => {}
    }
    Ok(())
}

async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    match error {
        FrameworkError::UnknownInteraction { framework, interaction, .. } => {
            handlers::unknown_command(framework.user_data, interaction).await;
        }
        // poise's own text for an error can hold what was typed.
        other => error!(
            command = other.ctx().map(|context| context.command().name.to_string()),
            "poise reported a fault"
        ),
    }
}

/// poise needs a serenity `Context`, which cannot be made without a shard, nor a shard without an
/// open socket. The real gateway is kept elsewhere, so this shard connects to a socket of our own
/// on loopback, and is dropped at once.
async fn detached_context(http: Arc<Http>) -> Result<(Context, Arc<ShardManager>), Fatal> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(Fatal::system)?;
    let ws_url =
        Arc::new(Mutex::new(format!("ws://{}", listener.local_addr().map_err(Fatal::system)?)));
    let accept = async {
        let (stream, _) = listener.accept().await.map_err(Fatal::system)?;
        tokio_tungstenite::accept_async(stream).await.map_err(Fatal::system)
    };
    let (id, intents) = (ShardId(0), GatewayIntents::empty());
    let connect = async {
        Shard::new(ws_url.clone(), "", ShardInfo { id, total: 1 }, intents, None)
            .await
            .map_err(Fatal::system)
    };
    let (shard, _) = tokio::try_join!(connect, accept)?;

    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Arc::default(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 1,
        ws_url,
        http: http.clone(),
        intents,
        presence: None,
    });
    let runner = ShardRunner::new(ShardRunnerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: None,
        manager: manager.clone(),
        shard,
        http: http.clone(),
    });
    Ok((
        Context { data: Arc::default(), shard: ShardMessenger::new(&runner), shard_id: id, http },
        manager,
    ))
}
