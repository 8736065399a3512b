//! Taking connections, and letting go of clients that are too slow or too many.

use std::{
    io,
    pin::{Pin, pin},
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{Sleep, sleep, timeout},
};

use crate::Bounds;

/// Connections past the limit that are being told so. Any more are just closed.
const MOST_REFUSALS: usize = 256;
/// For a request's head.
const MOST_BUFFERED: usize = 64 << 10;

const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\nretry-after: 10\r\n\r\n\
    The ladder has too many connections; try again in a moment.\n";
const TOO_SLOW: &[u8] = b"HTTP/1.1 408 Request Timeout\r\nconnection: close\r\n\r\n\
    The request did not arrive in time.\n";

pub(super) async fn accept(
    listener: std::net::TcpListener,
    routes: Router,
    bounds: Bounds,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    listener.set_nonblocking(true)?;
    let (listener, patience) = (TcpListener::from_std(listener)?, Duration::from_secs(bounds.client_seconds.into()));
    let [places, refusals] = [bounds.connections as usize, MOST_REFUSALS].map(|count| Arc::new(Semaphore::new(count)));
    let mut stop = pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => return Ok(()),
        };
        let Ok((mut stream, _)) = accepted else {
            // The system is out of files, which passes as connections end.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        if let Ok(place) = places.clone().try_acquire_owned() {
            let routes = routes.clone();
            tokio::spawn(async move {
                converse(stream, routes, patience).await;
                drop(place);
            });
        } else if let Ok(place) = refusals.clone().try_acquire_owned() {
            tokio::spawn(async move {
                part(&mut stream, BUSY, patience).await;
                drop(place);
            });
        }
    }
}

async fn converse(stream: TcpStream, routes: Router, patience: Duration) {
    drop(stream.set_nodelay(true));
    let mut client = Client { stream, patience, stalled: None, is_asking: false };
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(MOST_BUFFERED);
    let ended = http.serve_connection(TokioIo::new(&mut client), TowerToHyperService::new(routes)).await;
    let was_too_slow = ended.is_err_and(|error| error.is_timeout()) && client.is_asking;
    part(&mut client.stream, if was_too_slow { TOO_SLOW } else { b"" }, patience).await;
}

async fn part(stream: &mut TcpStream, last_words: &[u8], patience: Duration) {
    let farewell = async {
        stream.write_all(last_words).await?;
        drop(stream.shutdown().await);
        // Closing on an upload that is still coming would reset the connection, and lose the answer that refused it.
        tokio::io::copy(stream, &mut tokio::io::sink()).await
    };
    drop(timeout(patience, farewell).await);
}

/// A connection whose writes fail once the other end has taken nothing for too long.
struct Client {
    stream: TcpStream,
    patience: Duration,
    stalled: Option<Pin<Box<Sleep>>>,
    /// It has sent something since it was last answered.
    is_asking: bool,
}

impl AsyncRead for Client {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        self.is_asking |= read.is_ready();
        read
    }
}

impl AsyncWrite for Client {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let (written, patience) = (Pin::new(&mut self.stream).poll_write(context, bytes), self.patience);
        if written.is_ready() {
            (self.stalled, self.is_asking) = (None, false);
            return written;
        }
        let stalled = self.stalled.get_or_insert_with(|| Box::pin(sleep(patience)));
        stalled.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(unix)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
