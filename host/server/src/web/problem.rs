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

use super::{Site, pages};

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
pub(super) async fn present(State(site): State<Site>, request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let mut response = next.run(request).await;
    let status = response.status();
    if status.is_client_error() || status.is_server_error() {
        let general = || match status {
            StatusCode::METHOD_NOT_ALLOWED => Problem::new(status, "this address does not allow that method"),
            _ => Problem::new(status, "the request can't be read; check that the ids in the address are whole numbers"),
        };
        let Problem { message, retry_after, cause, .. } = response.extensions_mut().remove().unwrap_or_else(general);
        cause.into_iter().for_each(|cause| site.ladder.engine.warn(&format!("a request failed: {cause:#}")));
        response = match is_api {
            true => (status, Json(json!({ "error": message }))).into_response(),
            false => (status, Html(pages::problem(status, &message))).into_response(),
        };
        response.headers_mut().extend(retry_after.map(|seconds| (header::RETRY_AFTER, HeaderValue::from(seconds))));
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
    }
    let always = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    response.headers_mut().extend(always.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
