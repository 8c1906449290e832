//! `/healthz` and `/metrics`, and the probe that a container's health check runs.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use tokio::net::TcpListener;
use tracing::info;

use super::metrics::Metrics;
use super::{Fatal, config};
use crate::settings::Settings;

const LONGEST_PROBE: Duration = Duration::from_secs(3);

pub(super) async fn start(address: SocketAddr, metrics: Arc<Metrics>) -> Result<(), Fatal> {
    let unusable = |error| Fatal::Monitor { address, error };
    let listener = TcpListener::bind(address).await.map_err(unusable)?;
    info!(address = %listener.local_addr().map_err(unusable)?, "serving /healthz and /metrics");
    let routes = Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(figures))
        .with_state(metrics);
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

async fn health(State(metrics): State<Arc<Metrics>>) -> impl IntoResponse {
    match metrics.is_connected() {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "the gateway is not connected\n"),
    }
}

async fn figures(State(metrics): State<Arc<Metrics>>) -> impl IntoResponse {
    (
        [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        metrics.to_text(),
    )
}

/// Asks the bot that is running with these settings whether it is healthy, and if not says why.
pub(crate) fn check_health(settings: &Settings) -> Result<(), String> {
    let address = config::monitor_address(settings).map_err(|error| error.to_string())?;
    let mut address =
        address.ok_or("ODDJUTANT_HTTP is not set, so there is no /healthz to ask.")?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    match status_line(address) {
        Ok(line) if line.split(' ').nth(1) == Some("200") => Ok(()),
        Ok(_) => {
            Err("The bot is running, but it is not connected to Discord's gateway.".to_owned())
        }
        Err(error) => Err(format!("No bot answers at {address}: {error}.")),
    }
}

fn status_line(address: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, LONGEST_PROBE)?;
    stream.set_read_timeout(Some(LONGEST_PROBE))?;
    stream.write_all(
        format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}
