//! The ladder over HTTP: the routes, and what pages and the API share.

mod api;
mod bodies;
mod connection;
mod lookup;
mod matches;
mod pages;
mod problem;

use std::{
    collections::BTreeMap,
    net::TcpListener,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};
use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::StatusCode,
    middleware,
    routing::{get, post},
};
use bout_core::HostFailure;
pub(crate) use problem::Problem;
use tokio::sync::Semaphore;

use crate::{Bounds, LOG_THREADS, Ladder, entering::Entrance};

/// What every request can reach.
#[derive(Clone)]
struct Site {
    ladder: Arc<Ladder>,
    entrance: Arc<Entrance>,
    /// For playing a match again, which is how its logs and its pictures are made.
    replayers: Arc<Semaphore>,
    /// A team plays one match again at a time, so that its slow matches can't keep the others from theirs.
    team_replayers: Arc<Mutex<BTreeMap<Option<String>, Arc<Semaphore>>>>,
}

/// Serves a ladder and plays its matches, until SIGINT or SIGTERM. `ready` is called once those would be heard.
pub fn serve(ladder: Ladder, listener: TcpListener, bounds: Bounds, ready: impl FnOnce() -> Result<()>) -> Result<()> {
    let ladder = Arc::new(ladder);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let runtime = runtime.map_err(|error| HostFailure(format!("the server could not start its threads: {error}")))?;
    let engine = ladder.engine.clone();
    let running = ladder.start(move |error| engine.warn(&format!("{error:#}; this will be tried again")))?;
    let entrance = Arc::new(Entrance::new(ladder.clone(), bounds));
    let replayers = Arc::new(Semaphore::new(LOG_THREADS));
    let site = Site { ladder, entrance, replayers, team_replayers: Arc::default() };
    let served = runtime.block_on(async {
        let stop = connection::stop_signal().context("the server can't listen for signals")?;
        ready()?;
        connection::accept(listener, routes(site), bounds, stop).await
    });
    // Dropping the requests kills any child that is trying a bot.
    runtime.shutdown_timeout(Duration::from_secs(2));
    drop(running);
    served
}

fn routes(site: Site) -> Router {
    let unknown = async || Problem::new(StatusCode::NOT_FOUND, "there is nothing at this address; start at /");
    Router::new()
        .route("/", get(pages::home))
        .route("/enter", get(pages::entry_form).post(pages::enter))
        .route("/queue", get(pages::queue))
        .route("/seasons", get(pages::seasons))
        .route("/seasons/{season}", get(pages::season))
        .route("/seasons/{season}/download", get(api::download))
        .route("/seasons/{season}/game", get(pages::game))
        .route("/seasons/{season}/game/download", get(api::game_file))
        .route("/seasons/{season}/wins", get(pages::wins))
        .route("/seasons/{season}/entries/{entry}", get(pages::entry))
        .route("/api/entries", post(api::enter))
        .route("/api/queue", get(api::queue))
        .route("/api/season", get(api::open_season))
        .route("/api/seasons", get(api::seasons))
        .route("/api/seasons/{season}", get(api::season))
        .route("/api/seasons/{season}/entries/{entry}", get(api::entry))
        .route("/api/seasons/{season}/entries/{entry}/receipt", get(api::receipt))
        .route("/api/seasons/{season}/entries/{entry}/tables", get(api::tables))
        .merge(match_routes("/seasons/{season}/matches/{bot}/{foe}"))
        .merge(match_routes("/seasons/{season}/tables/{table}"))
        .fallback(unknown)
        // Every body is read through `bodies`, which has the limits.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(site.clone(), problem::present))
        .with_state(site)
}

fn match_routes(pairing: &str) -> Router<Site> {
    Router::new()
        .route(pairing, get(pages::pairing))
        .route(&format!("{pairing}/{{number}}"), get(pages::replay).post(pages::replay_with_log))
        .route(&format!("/api{pairing}"), get(api::pairing))
        .route(&format!("/api{pairing}/{{number}}"), get(api::replay))
        .route(&format!("/api{pairing}/{{number}}/log"), get(api::log))
}

/// Runs what may wait on a lock or the disk off the threads that serve connections.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from)?
}
