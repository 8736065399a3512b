//! A request that can't be met: JSON for the API and a page for people. The host's own failures stay in its log.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{Html, IntoResponse, Response},
};
use bout_store::StoreError;
use serde_json::json;

use super::{Venue, pages};

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    status: StatusCode,
    message: String,
    retry_after: Option<u64>,
    /// For the organiser alone, since it may name paths or quote the records.
    cause: Option<Arc<anyhow::Error>>,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), retry_after: None, cause: None }
    }

    /// The server's own failure. Only the organiser is told the cause.
    pub fn failure(message: impl Into<String>, cause: anyhow::Error) -> Self {
        Self { cause: Some(Arc::new(cause)), ..Self::new(StatusCode::INTERNAL_SERVER_ERROR, message) }
    }

    pub fn not_found(what: String) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no {what}"))
    }

    pub fn status(&self) -> StatusCode {
        self.status
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    /// Tells the organiser the cause, once.
    pub fn logged(mut self, warn: impl FnOnce(&str)) -> Self {
        if let Some(cause) = self.cause.take() {
            warn(&format!("a request failed: {cause:#}"));
        }
        self
    }

    /// The answer with this status, which [`present`] leaves as it is.
    pub fn with_body(&self, body: impl IntoResponse) -> Response {
        let mut response = (self.status, axum::Extension(OwnPage), body).into_response();
        let headers = response.headers_mut();
        headers.extend(self.retry_after.map(|seconds| (header::RETRY_AFTER, HeaderValue::from(seconds))));
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }

    pub fn is_servers_fault(&self) -> bool {
        self.status.is_server_error()
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }
}

impl From<anyhow::Error> for Problem {
    fn from(cause: anyhow::Error) -> Self {
        Self::failure("the server failed, and its log says why; try again, or tell the organiser", cause)
    }
}

/// What is wrong with a visitor's own input is told to them.
impl From<bout::Error> for Problem {
    fn from(error: bout::Error) -> Self {
        match error.kind() {
            bout::ErrorKind::Input => Self::new(StatusCode::BAD_REQUEST, error.to_string()),
            bout::ErrorKind::Game => Self::failure("the game's referee failed; tell the organiser", error.into()),
            _ => anyhow::Error::from(error).into(),
        }
    }
}

impl From<StoreError> for Problem {
    fn from(cause: StoreError) -> Self {
        anyhow::Error::from(cause).into()
    }
}

/// [`present`] gives it its body.
impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// Gives every failure its form, axum's own too, and every answer its headers.
pub(super) async fn present(State(venue): State<Venue>, request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let mut response = next.run(request).await;
    let status = response.status();
    // A form that was refused has made its own page.
    let has_page = response.extensions().get::<OwnPage>().is_some();
    if (status.is_client_error() || status.is_server_error()) && !has_page {
        let general = || match status {
            StatusCode::METHOD_NOT_ALLOWED => Problem::new(status, "this address does not allow that method"),
            _ => Problem::new(status, "the request can't be read; check that the ids in the address are whole numbers"),
        };
        let problem: Problem = response.extensions_mut().remove().unwrap_or_else(general);
        let problem = problem.logged(|message| venue.warn(message));
        response = match is_api {
            true => problem.with_body(Json(json!({ "error": problem.message }))),
            false => problem.with_body(Html(pages::problem(&venue, &problem))),
        };
    }
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    response
}

#[derive(Clone)]
struct OwnPage;
