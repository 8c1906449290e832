//! The fake's gateway: hello, identify, ready, heartbeats and resume.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::State as With;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{APPLICATION, Discord, Shared, State, TOKEN};

pub(super) type Socket = UnboundedSender<Order>;

/// What a test can have the gateway do.
#[derive(Debug, Clone)]
pub enum Order {
    Send(Value),
    Close(Option<u16>),
    /// Drops the TCP connection with no close frame.
    Cut,
}

impl State {
    pub fn gateway_url(&self) -> String {
        self.base.replace("http", if self.feigns_tls { "wss" } else { "ws" }) + "/gateway"
    }

    pub fn ready_sockets(&self) -> usize {
        self.sockets.iter().filter(|socket| !socket.is_closed()).count()
    }

    pub(super) fn event(&mut self, name: &str, data: Value) -> Order {
        self.sequence += 1;
        Order::Send(json!({ "op": 0, "s": self.sequence, "t": name, "d": data }))
    }

    fn hear(&mut self, frame: &Value, socket: &Socket) -> Option<Order> {
        let data = &frame["d"];
        let event = match frame["op"].as_u64() {
            Some(1) => return (!self.ignores_heartbeats).then(|| Order::Send(json!({ "op": 11 }))),
            Some(2) => {
                self.identifies.push(data.clone());
                let ready = json!({
                    "v": 10,
                    "user": { "id": APPLICATION, "username": "Oddjutant" },
                    "guilds": [],
                    "session_id": format!("session-{}", self.identifies.len()),
                    "resume_gateway_url": self.gateway_url(),
                    "application": { "id": APPLICATION, "flags": 0 },
                });
                self.event("READY", ready)
            }
            Some(6) => {
                self.resumes.push(data.clone());
                self.event("RESUMED", json!({}))
            }
            _ => return Some(Order::Close(Some(4001))),
        };
        if let Some(code) = self.closes_with.or((data["token"] != TOKEN).then_some(4004)) {
            return Some(Order::Close(Some(code)));
        }
        socket.send(event).ok()?;
        self.sockets.push(socket.clone());
        None
    }
}

impl Discord {
    /// Ends the open connections in this way.
    pub fn end_connections(&self, order: Order) {
        for socket in self.state().sockets.drain(..) {
            let _ = socket.send(order.clone());
        }
    }

    pub fn wait_until_ready(&self) {
        self.wait_for("a ready gateway", |state| (state.ready_sockets() > 0).then_some(()));
    }
}

pub(super) async fn open(With(shared): With<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let is_down = shared.change(|state| {
        state.connections.push(Instant::now());
        state.gateway_is_down
    });
    if is_down {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    upgrade.on_upgrade(|socket| async move {
        converse(socket, &shared).await;
        shared.change(|_| ());
    })
}

async fn converse(mut socket: WebSocket, shared: &Shared) {
    let (sender, mut orders) = unbounded_channel();
    let interval = shared.state().heartbeat_milliseconds.unwrap_or(41_250);
    let mut order = Some(Order::Send(json!({ "op": 10, "d": { "heartbeat_interval": interval } })));
    loop {
        let message = match order {
            Some(Order::Send(frame)) => Some(Message::Text(frame.to_string().into())),
            Some(Order::Close(code)) => {
                Some(Message::Close(code.map(|code| CloseFrame { code, reason: "".into() })))
            }
            Some(Order::Cut) => return,
            None => None,
        };
        if let Some(message) = message
            && socket.send(message).await.is_err()
        {
            return;
        }
        order = tokio::select! {
            order = orders.recv() => order,
            heard = socket.recv() => match heard {
                Some(Ok(Message::Text(text))) => shared.change(|state| state.hear(&serde_json::from_str(&text).unwrap(), &sender)),
                _ => return,
            },
        };
    }
}
