//! Bodies in bounded memory and time: uploads coming in, and downloads going out.

use std::{
    future::poll_fn,
    io,
    path::Path,
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{FromRequest, Multipart, Request, multipart::Field},
    http::StatusCode,
};
use bout_core::short_bytes;
use hyper::body::{Frame, SizeHint};
use tokio::io::{AsyncRead, ReadBuf};

use super::Problem;
use crate::{Bounds, tokens::TokenHash};

/// An upload may take this many times as long as a request's head.
const UPLOAD_PATIENCE: u64 = 6;
/// Room for all of a form but its file.
const FORM_BYTES: u64 = 64 << 10;

pub(super) async fn in_time<T>(bounds: &Bounds, read: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
    let seconds = u64::from(bounds.client_seconds) * UPLOAD_PATIENCE;
    tokio::time::timeout(Duration::from_secs(seconds), read).await.unwrap_or_else(|_| {
        let message = format!("the upload did not arrive within {seconds} s; try again on a faster connection");
        Err(Problem::new(StatusCode::REQUEST_TIMEOUT, message))
    })
}

fn check_size(bounds: &Bounds, bytes: u64) -> Result<(), Problem> {
    let message = || {
        format!(
            "the bot is larger than the {} that this ladder accepts; make it smaller",
            short_bytes(bounds.upload_bytes)
        )
    };
    if bytes > bounds.upload_bytes { Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, message())) } else { Ok(()) }
}

fn unreadable<E>(_: E) -> Problem {
    Problem::new(StatusCode::BAD_REQUEST, "the upload is cut off or malformed; send it again")
}

/// A body that is one bot.
pub(super) async fn read_bot(bounds: &Bounds, mut body: Body) -> Result<Vec<u8>, Problem> {
    check_size(bounds, body.size_hint().lower())?;
    let mut bytes = Vec::new();
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        bytes.extend_from_slice(&frame.map_err(unreadable)?.into_data().unwrap_or_default());
        check_size(bounds, bytes.len() as u64)?;
    }
    Ok(bytes)
}

/// A multipart form: `token` and then perhaps `bot`. Little of it is read until the token has been checked.
pub(super) struct TokenForm {
    fields: Multipart,
    allowance: Arc<AtomicU64>,
}

impl TokenForm {
    /// Also gives the token, if the form begins with one.
    pub async fn open(request: Request) -> Result<(Self, Option<TokenHash>), Problem> {
        let allowance = Arc::new(AtomicU64::new(FORM_BYTES));
        let request = request.map(|body| Body::new(Rationed { body, read: 0, allowance: allowance.clone() }));
        let mut fields = Multipart::from_request(request, &()).await.map_err(unreadable)?;
        let token = match fields.next_field().await.map_err(unreadable)?.filter(|field| field.name() == Some("token")) {
            Some(field) => TokenHash::of_typed(&field.text().await.map_err(unreadable)?),
            None => None,
        };
        Ok((Self { fields, allowance }, token))
    }

    /// The file's name and its bytes.
    pub async fn read_bot(mut self, bounds: &Bounds) -> Result<(String, Vec<u8>), Problem> {
        self.allowance.store(bounds.upload_bytes + 2 * FORM_BYTES, Ordering::Relaxed);
        let is_bot =
            |field: &Field<'_>| field.name() == Some("bot") && field.file_name().is_some_and(|it| !it.is_empty());
        let field = self.fields.next_field().await.map_err(unreadable)?.filter(is_bot);
        let mut field =
            field.ok_or_else(|| Problem::new(StatusCode::BAD_REQUEST, "the form has no file; choose one"))?;
        let (file, mut bytes) = (field.file_name().unwrap_or_default().to_owned(), Vec::new());
        while let Some(chunk) = field.chunk().await.map_err(unreadable)? {
            bytes.extend_from_slice(&chunk);
            check_size(bounds, bytes.len() as u64)?;
        }
        Ok((file, bytes))
    }
}

/// A body that seems to pause at its allowance. Its reader goes on after raising that, or else runs out of time.
struct Rationed {
    body: Body,
    read: u64,
    allowance: Arc<AtomicU64>,
}

type Polled<E> = Poll<Option<Result<Frame<Bytes>, E>>>;

impl HttpBody for Rationed {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled<axum::Error> {
        if self.read > self.allowance.load(Ordering::Relaxed) {
            return Poll::Pending;
        }
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        self.read += frame.iter().flatten().filter_map(Frame::data_ref).map(|data| data.len() as u64).sum::<u64>();
        Poll::Ready(frame)
    }
}

/// A file, read as the client takes it.
pub(super) async fn from_file(path: &Path) -> io::Result<Body> {
    let file = tokio::fs::File::open(path).await?;
    Ok(Body::new(FileBody { left: file.metadata().await?.len(), file }))
}

struct FileBody {
    file: tokio::fs::File,
    left: u64,
}

impl HttpBody for FileBody {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled<io::Error> {
        let mut chunk = [0; 64 << 10];
        let mut buffer = ReadBuf::new(&mut chunk);
        ready!(Pin::new(&mut self.file).poll_read(context, &mut buffer))?;
        let read = buffer.filled();
        self.left = self.left.saturating_sub(read.len() as u64);
        Poll::Ready((!read.is_empty()).then(|| Ok(Frame::data(Bytes::copy_from_slice(read)))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.left)
    }
}
