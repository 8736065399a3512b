//! The ladder over HTTP: the routes, and what pages and the API share.

mod api;
mod bodies;
mod connection;
mod local;
mod lookup;
mod matches;
mod pages;
mod practice;
mod problem;
mod visitor;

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
    http::{StatusCode, Uri},
    middleware,
    response::Redirect,
    routing::{get, post},
};
use bout_core::HostFailure;
pub use local::serve_locally;
pub use practice::PracticeQuota;
use practice::{Grounds, Venue};
pub(crate) use problem::Problem;
use tokio::sync::Semaphore;

use crate::{Bounds, LOG_THREADS, Ladder, entering::Entrance};

/// How the organiser presents the contest, and who may practise. None of it changes a result.
#[derive(Clone, Debug, Default)]
pub struct Welcome {
    pub title: Option<String>,
    /// Markdown.
    pub introduction: Option<String>,
    /// Where authors get bout. Without it, the server offers its own program.
    pub download_url: Option<String>,
    pub practice: PracticeQuota,
}

/// What a ladder's own routes can reach.
#[derive(Clone)]
struct Site {
    ladder: Arc<Ladder>,
    entrance: Arc<Entrance>,
    welcome: Arc<Welcome>,
    /// For playing a match again, which is how its logs and its pictures are made.
    replayers: Arc<Semaphore>,
    /// A team plays one match again at a time, so that its slow matches can't keep the others from theirs.
    team_replayers: Arc<Mutex<BTreeMap<Option<String>, Arc<Semaphore>>>>,
}

/// Serves a ladder and plays its matches, until SIGINT or SIGTERM. `ready` is called once those would be heard.
pub fn serve(ladder: Ladder, listener: TcpListener, bounds: Bounds, ready: impl FnOnce() -> Result<()>) -> Result<()> {
    serve_with(ladder, listener, bounds, Welcome::default(), ready)
}

/// As [`serve`], with the organiser's own words and quota.
pub fn serve_with(
    ladder: Ladder,
    listener: TcpListener,
    bounds: Bounds,
    welcome: Welcome,
    ready: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let ladder = Arc::new(ladder);
    let engine = ladder.engine.clone();
    let _running = ladder.start(move |error| engine.warn(&format!("{error:#}; this will be tried again")))?;
    let entrance = Arc::new(Entrance::new(ladder.clone(), bounds));
    let replayers = Arc::new(Semaphore::new(LOG_THREADS));
    let venue = Venue::Ladder(ladder.clone());
    let grounds = Grounds::new(venue.clone(), welcome.practice, bounds, ladder.engine.jobs());
    let site = Site { ladder, entrance, welcome: Arc::new(welcome), replayers, team_replayers: Arc::default() };
    run(routes(site).merge(grounds.routes()), venue, listener, bounds, ready)
}

fn run(
    routes: Router,
    venue: Venue,
    listener: TcpListener,
    bounds: Bounds,
    ready: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let runtime = runtime.map_err(|error| HostFailure(format!("the server could not start its threads: {error}")))?;
    let routes = routes
        .fallback(unknown)
        // Every body is read through `bodies`, which has the limits.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(venue.clone(), local::guard))
        .layer(middleware::from_fn_with_state(venue, problem::present));
    let served = runtime.block_on(async {
        let stop = connection::stop_signal().context("the server can't listen for signals")?;
        ready()?;
        connection::accept(listener, routes, bounds, stop).await
    });
    // Dropping the requests kills any child that is trying a bot.
    runtime.shutdown_timeout(Duration::from_secs(2));
    served
}

/// An address with a slash at its end leads to the one without.
async fn unknown(address: Uri) -> Result<Redirect, Problem> {
    let path = address.path();
    // With a backslash, a browser would read the rest as another host.
    if !path.ends_with('/') || path.contains('\\') {
        return Err(Problem::new(StatusCode::NOT_FOUND, "there is nothing at this address; start at /"));
    }
    let query = address.query().map(|query| format!("?{query}")).unwrap_or_default();
    Ok(Redirect::permanent(&format!("/{}{query}", path.trim_matches('/'))))
}

fn routes(site: Site) -> Router {
    Router::new()
        .route("/", get(pages::home))
        .route("/enter", get(pages::entry_form).post(pages::enter))
        .route("/start", get(pages::start))
        .route("/start/bout", get(api::program))
        .route("/team", get(pages::team))
        .route("/sign-in", post(pages::sign_in))
        .route("/sign-out", post(pages::sign_out))
        .route("/queue", get(pages::queue))
        .route("/seasons", get(pages::seasons))
        .route("/seasons/{season}", get(pages::season))
        .route("/seasons/{season}/download", get(api::download))
        .route("/seasons/{season}/game", get(pages::game))
        .route("/seasons/{season}/game/download", get(api::game_file))
        .route("/seasons/{season}/wins", get(pages::wins))
        .route("/seasons/{season}/entries/{entry}", get(pages::entry))
        .route("/seasons/{season}/entries/{entry}/matches", get(pages::setbacks))
        .route("/seasons/{season}/entries/{entry}/receipt", get(api::receipt_file))
        .route("/seasons/{season}/entries/{entry}/verdict", get(pages::verdict))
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
