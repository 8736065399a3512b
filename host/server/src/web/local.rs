//! `bout play`: the playground with no ladder, for the person at this machine.

use std::{net::TcpListener, sync::Arc};

use anyhow::Result;
use axum::{
    Router,
    extract::{Request, State},
    http::{Method, StatusCode},
    middleware::Next,
    response::{Redirect, Response},
    routing::get,
};
use bout::{BotSource, MAX_BOT_BYTES};

use super::{Grounds, PracticeQuota, Problem, Venue, visitor::Visitor};
use crate::{Allowance, Bounds, Playground};

/// A run and its levels at once, in two windows.
const JOBS: usize = 4;

pub(super) struct Local {
    pub playground: Arc<Playground>,
    /// The bot whose files take the editor's place.
    pub watched: Option<BotSource>,
    port: u16,
}

/// Serves the playground on a loopback listener, until SIGINT or SIGTERM. `allowance` limits one run.
pub fn serve_locally(
    playground: Playground,
    watched: Option<BotSource>,
    listener: TcpListener,
    allowance: Allowance,
    ready: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let bounds = Bounds {
        upload_bytes: MAX_BOT_BYTES,
        entries_per_hour: 0,
        queue: 0,
        admission_seconds: allowance.seconds,
        admission_memory: allowance.memory,
        client_seconds: 60,
        connections: 256,
    };
    let quota = PracticeQuota { is_open: true, runs_per_minute: u32::MAX, seconds: allowance.seconds };
    let port = listener.local_addr()?.port();
    let venue = Venue::Local(Arc::new(Local { playground: Arc::new(playground), watched, port }));
    let home = Router::new().route("/", get(async || Redirect::to("/playground")));
    super::run(home.merge(Grounds::new(venue.clone(), quota, bounds, JOBS).routes()), venue, listener, bounds, ready)
}

/// Any site can make a browser send requests to loopback, or point a name of its own there. Neither gets an answer.
pub(super) async fn guard(State(venue): State<Venue>, request: Request, next: Next) -> Result<Response, Problem> {
    if let Venue::Local(local) = &venue {
        let visitor = Visitor::of(request.method(), request.headers());
        let own = ["127.0.0.1", "localhost"].map(|name| format!("http://{name}:{}", local.port));
        if !own.contains(&visitor.origin) {
            return Err(Problem::new(StatusCode::FORBIDDEN, format!("this server answers only at {}", own[0])));
        }
        // A link may lead to a page, which the other site can't read.
        let is_link = request.headers().get("sec-fetch-dest").is_some_and(|it| it == "document");
        if !(is_link && request.method() == Method::GET) {
            visitor.refuse_other_sites()?;
        }
    }
    Ok(next.run(request).await)
}
