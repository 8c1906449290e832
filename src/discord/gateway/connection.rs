//! One connection to the gateway, from its opening to whatever ends it.

use std::convert::Infallible;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use reqwest::Url;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serenity::constants::{GATEWAY_VERSION, Opcode};
use tokio::net::TcpStream;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};
use tracing::{debug, info, warn};

use super::Gateway;
use crate::discord::Fatal;

const LONGEST_OPENING: Duration = Duration::from_secs(10);
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(30);
const LONGEST_GOODBYE: Duration = Duration::from_millis(500);

const MOST_RESUMES: u32 = 3;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// What a later connection needs to carry on from this one.
#[derive(Debug, Deserialize)]
pub(super) struct Session {
    session_id: String,
    resume_gateway_url: Option<String>,
    #[serde(skip)]
    sequence: Option<u64>,
    /// Connections opened to resume it, since the last one that worked.
    #[serde(skip)]
    resumes: u32,
}

impl Session {
    pub fn is_worth_resuming(&self) -> bool {
        self.resumes < MOST_RESUMES
    }
}

pub(super) enum Ending {
    Stopped,
    /// Worth trying again, and why it ended.
    Dropped(String),
    Fatal(Fatal),
}

#[derive(Deserialize)]
struct Frame {
    op: Opcode,
    #[serde(rename = "s")]
    sequence: Option<u64>,
    #[serde(rename = "t")]
    event: Option<String>,
    #[serde(rename = "d", default)]
    data: Value,
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u64,
}

pub(super) struct Connection<'a> {
    gateway: &'a Gateway,
    shard: u32,
    session: &'a mut Option<Session>,
    was_opened: bool,
    is_ready: bool,
    awaits_acknowledgement: bool,
    carried_an_interaction: bool,
}

fn dropped(cause: impl ToString) -> Ending {
    Ending::Dropped(cause.to_string())
}

impl<'a> Connection<'a> {
    pub fn new(gateway: &'a Gateway, shard: u32, session: &'a mut Option<Session>) -> Self {
        Self {
            gateway,
            shard,
            session,
            was_opened: false,
            is_ready: false,
            awaits_acknowledgement: false,
            carried_an_interaction: false,
        }
    }

    pub fn was_opened(&self) -> bool {
        self.was_opened
    }

    pub fn carried_an_interaction(&self) -> bool {
        self.carried_an_interaction
    }

    pub async fn run(&mut self) -> Ending {
        let stop = &self.gateway.stop;
        let mut socket = match stop.run_until_cancelled(self.open()).await {
            Some(Ok(socket)) => socket,
            Some(Err(ending)) => return ending,
            None => return Ending::Stopped,
        };
        self.was_opened = true;
        let Err(ending) = stop
            .run_until_cancelled(self.converse(&mut socket))
            .await
            .unwrap_or(Err(Ending::Stopped));
        // A normal close ends the session. Any other code leaves it there to resume.
        let code = if matches!(ending, Ending::Dropped(_)) {
            CloseCode::Library(4000)
        } else {
            CloseCode::Normal
        };
        let _ =
            timeout(LONGEST_GOODBYE, socket.close(Some(CloseFrame { code, reason: "".into() })))
                .await;
        ending
    }

    async fn open(&mut self) -> Result<Socket, Ending> {
        let resume_url =
            self.session.as_ref().and_then(|session| session.resume_gateway_url.clone());
        let mut url =
            Url::parse(resume_url.as_ref().unwrap_or(&self.gateway.offer.url)).map_err(dropped)?;
        url.set_query(Some(&format!("v={GATEWAY_VERSION}&encoding=json")));
        let opened = timeout(LONGEST_OPENING, connect_async(url.as_str())).await;
        let opened = opened
            .map_err(|_| dropped("it did not open in time"))
            .and_then(|opened| opened.map_err(dropped));
        if let (Err(_), Some(session)) = (&opened, &mut self.session) {
            // That host may be what failed, so the next try goes to the main one.
            session.resume_gateway_url = None;
        }
        Ok(opened?.0)
    }

    async fn converse(&mut self, socket: &mut Socket) -> Result<Infallible, Ending> {
        self.session.iter_mut().for_each(|session| session.resumes += 1);
        let ready_by = Instant::now() + LONGEST_HANDSHAKE;
        let hello = timeout(LONGEST_OPENING, self.receive(socket))
            .await
            .map_err(|_| dropped("no hello came"))??;
        let period =
            Duration::from_millis(read::<Hello>(hello.data)?.heartbeat_interval.clamp(10, 600_000));
        let mut heartbeats = interval_at(Instant::now() + period.mul_f64(fastrand::f64()), period);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        self.introduce(socket).await?;
        loop {
            tokio::select! {
                // An acknowledgement that is waiting must be seen before its absence is.
                biased;
                frame = self.receive(socket) => self.handle(frame?, socket).await?,
                _ = heartbeats.tick() => {
                    if std::mem::replace(&mut self.awaits_acknowledgement, true) {
                        return Err(dropped("a heartbeat was not acknowledged"));
                    }
                    self.heartbeat(socket).await?;
                }
                () = sleep_until(ready_by), if !self.is_ready => return Err(dropped("it never became ready")),
            }
        }
    }

    async fn introduce(&mut self, socket: &mut Socket) -> Result<(), Ending> {
        let Gateway { token, shards, .. } = self.gateway;
        let (op, data) = match self.session {
            Some(Session { session_id, sequence, .. }) => (
                Opcode::Resume,
                json!({ "token": token, "session_id": session_id, "seq": sequence.unwrap_or(0) }),
            ),
            None => {
                let properties = json!({ "os": std::env::consts::OS, "browser": "oddjutant", "device": "oddjutant" });
                let shard = [self.shard, shards.total];
                (
                    Opcode::Identify,
                    json!({ "token": token, "intents": 0, "shard": shard, "properties": properties }),
                )
            }
        };
        send(socket, op, data).await
    }

    async fn heartbeat(&mut self, socket: &mut Socket) -> Result<(), Ending> {
        send(
            socket,
            Opcode::Heartbeat,
            json!(self.session.as_ref().and_then(|session| session.sequence)),
        )
        .await
    }

    async fn receive(&mut self, socket: &mut Socket) -> Result<Frame, Ending> {
        loop {
            match socket.next().await.ok_or_else(|| dropped("it was cut"))?.map_err(dropped)? {
                Message::Text(text) => match serde_json::from_str(&text) {
                    Ok(frame) => return Ok(frame),
                    Err(_) => {
                        warn!(shard = self.shard, "the gateway sent a frame that could not be read")
                    }
                },
                Message::Close(Some(frame)) => return Err(self.closed(frame.code.into())),
                Message::Close(None) => return Err(dropped("it was closed with no code")),
                _ => {}
            }
        }
    }

    fn closed(&mut self, code: u16) -> Ending {
        let cause = match code {
            4004 => return Ending::Fatal(Fatal::TokenRejected),
            4010 => "the shard is not valid. Check ODDJUTANT_SHARDS",
            4011 => {
                "more shards are required. Raise the total in ODDJUTANT_SHARDS, or unset it and start again"
            }
            4012 => "the gateway version is no longer accepted. Upgrade Oddjutant",
            4013 | 4014 => "the intents were refused. Upgrade Oddjutant",
            _ => {
                // Not authenticated, a bad sequence number and a timed-out session cannot be resumed.
                if matches!(code, 4003 | 4007 | 4009) {
                    *self.session = None;
                }
                return dropped(format!("it was closed with code {code}"));
            }
        };
        Ending::Fatal(Fatal::GatewayClosed { code, cause })
    }

    async fn handle(&mut self, frame: Frame, socket: &mut Socket) -> Result<(), Ending> {
        match frame.op {
            Opcode::Dispatch => self.dispatch(frame)?,
            Opcode::Heartbeat => self.heartbeat(socket).await?,
            Opcode::HeartbeatAck => self.awaits_acknowledgement = false,
            Opcode::Reconnect => return Err(dropped("Discord asked for a new connection")),
            Opcode::InvalidSession => {
                if frame.data != Value::Bool(true) {
                    *self.session = None;
                }
                return Err(dropped("the session is no longer valid"));
            }
            _ => {}
        }
        Ok(())
    }

    fn dispatch(&mut self, frame: Frame) -> Result<(), Ending> {
        match frame.event.as_deref() {
            Some("READY") => {
                let session: Session = read(frame.data)?;
                *self.session = Some(Session {
                    resume_gateway_url: self.gateway.resume_url(session.resume_gateway_url),
                    ..session
                });
                self.become_ready();
            }
            Some("RESUMED") => {
                self.session.iter_mut().for_each(|session| session.resumes = 0);
                self.become_ready();
            }
            Some("INTERACTION_CREATE") => match serde_json::from_value(frame.data) {
                Ok(interaction) => {
                    self.carried_an_interaction = true;
                    (self.gateway.on_interaction)(interaction);
                }
                Err(error) => {
                    warn!("an interaction could not be read, and was dropped");
                    debug!(%error, "why it could not be read");
                }
            },
            _ => {}
        }
        if let Some(session) = self.session {
            session.sequence = frame.sequence.or(session.sequence);
        }
        Ok(())
    }

    fn become_ready(&mut self) {
        if !std::mem::replace(&mut self.is_ready, true) {
            self.gateway.metrics.shards_connected.inc();
            info!(shard = self.shard, of = self.gateway.shards.total, "connected to the gateway");
        }
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        self.gateway.metrics.shards_connected.dec_by(self.is_ready.into());
    }
}

fn read<T: DeserializeOwned>(data: Value) -> Result<T, Ending> {
    serde_json::from_value(data).map_err(|_| dropped("its handshake could not be read"))
}

async fn send(socket: &mut Socket, op: Opcode, data: Value) -> Result<(), Ending> {
    socket
        .send(Message::Text(json!({ "op": op, "d": data }).to_string().into()))
        .await
        .map_err(dropped)
}
