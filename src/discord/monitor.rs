//! `/healthz` and `/metrics`, and the probe that a container's health check runs.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tracing::info;

use super::config;
use super::fatal::Fatal;
use super::metrics::Metrics;
use crate::settings::Settings;

const LONGEST_PROBE: Duration = Duration::from_secs(3);
/// Each connection takes a file descriptor, and the store and the gateway need theirs.
const MOST_CONNECTIONS: usize = 32;
const LONGEST_CONNECTION: Duration = Duration::from_secs(5);
const WAIT_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

pub(super) async fn start(address: SocketAddr, metrics: Arc<Metrics>) -> Result<(), Fatal> {
    let unusable = |error| Fatal::Monitor { address, error };
    let listener = TcpListener::bind(address).await.map_err(unusable)?;
    info!(address = %listener.local_addr().map_err(unusable)?, "serving /healthz and /metrics");
    tokio::spawn(accept(listener, metrics));
    Ok(())
}

/// At the limit the oldest connection is closed, so idle ones cannot keep a health check waiting.
async fn accept(listener: TcpListener, metrics: Arc<Metrics>) {
    let mut open = VecDeque::<JoinHandle<()>>::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(WAIT_AFTER_FAILED_ACCEPT).await;
            continue;
        };
        open.retain(|connection| !connection.is_finished());
        if open.len() >= MOST_CONNECTIONS
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
            let _ = oldest.await;
        }
        let metrics = metrics.clone();
        let service = service_fn(move |request| {
            std::future::ready(Ok::<_, Infallible>(page(request.uri().path(), &metrics)))
        });
        let served =
            http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), service);
        open.push_back(tokio::spawn(async { drop(timeout(LONGEST_CONNECTION, served).await) }));
    }
}

fn page(path: &str, metrics: &Metrics) -> Response<String> {
    const TEXT: &str = "text/plain; charset=utf-8";
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let (status, media_type, body) = match path {
        "/metrics" => (StatusCode::OK, OPEN_METRICS, metrics.to_text()),
        "/healthz" if metrics.is_connected() => (StatusCode::OK, TEXT, "ok\n".to_owned()),
        "/healthz" => {
            (StatusCode::SERVICE_UNAVAILABLE, TEXT, "the gateway is not connected\n".to_owned())
        }
        _ => (StatusCode::NOT_FOUND, TEXT, String::new()),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

/// Asks the bot that is running with these settings whether it is healthy, and if not says why.
pub(crate) fn check_health(settings: &Settings) -> Result<(), String> {
    let address = config::monitor_address(settings).map_err(|error| error.to_string())?;
    let mut address =
        address.ok_or("ODDJUTANT_HTTP is not set, so there is no /healthz to ask.")?;
    if address.ip().is_unspecified() {
        let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
        address.set_ip(if address.is_ipv4() { v4 } else { v6 });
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
