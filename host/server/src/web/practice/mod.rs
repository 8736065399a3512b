//! The routes that a ladder and `bout play` share: the rules, the starters, the playground and playing by hand.

mod by_hand;
mod pages;
mod quota;
mod runs;

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    body::{Body, Bytes},
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use bout::BotSource;
pub use quota::PracticeQuota;
use quota::{Turns, User};
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use super::{Problem, api::attachment, blocking, bodies, local::Local, visitor::Visitor};
use crate::{Bounds, LOG_THREADS, Ladder, Playground, playground::STARTER_FOLDER};

/// Of a request's JSON, and so of a draft.
const MAX_REQUEST_BYTES: u64 = 1 << 20;

const EDITOR: &str = include_str!("../../../editor/dist/editor.js");
const EDITOR_LICENCES: &str = include_str!("../../../editor/dist/licences.txt");

/// Whose playground it is.
#[derive(Clone)]
pub(super) enum Venue {
    Ladder(Arc<Ladder>),
    Local(Arc<Local>),
}

/// What every request for practice can reach.
#[derive(Clone)]
pub(super) struct Grounds {
    venue: Venue,
    bounds: Bounds,
    turns: Arc<Turns>,
    by_hand: Arc<Mutex<by_hand::OpenMatches>>,
    /// For the house bots' answers to people, which run in this process.
    movers: Arc<Semaphore>,
}

impl Venue {
    /// Of the open season. Call it where it can block.
    fn playground(&self) -> anyhow::Result<Arc<Playground>> {
        match self {
            Self::Ladder(ladder) => ladder.open_season().playground(&*ladder.engine),
            Self::Local(local) => Ok(local.playground.clone()),
        }
    }

    fn watched(&self) -> Option<&BotSource> {
        match self {
            Self::Ladder(_) => None,
            Self::Local(local) => local.watched.as_ref(),
        }
    }

    pub fn warn(&self, message: &str) {
        match self {
            Self::Ladder(ladder) => ladder.engine.warn(message),
            Self::Local(local) => local.playground.warn(message),
        }
    }
}

impl Grounds {
    /// At most `jobs` drafts run at once.
    pub fn new(venue: Venue, quota: PracticeQuota, bounds: Bounds, jobs: usize) -> Self {
        let turns = Arc::new(Turns::new(quota, jobs));
        Self { venue, bounds, turns, by_hand: Arc::default(), movers: Arc::new(Semaphore::new(LOG_THREADS)) }
    }

    pub fn routes(self) -> Router {
        let forever = (header::CACHE_CONTROL, "public, max-age=31536000, immutable");
        let script = [(header::CONTENT_TYPE, "text/javascript; charset=utf-8"), forever];
        Router::new()
            .route("/rules", get(pages::rules))
            .route("/playground", get(pages::playground))
            .route("/play", get(pages::by_hand))
            .route("/starters/{file}", get(starter))
            .route(&pages::EDITOR_ADDRESS, get((script, EDITOR)))
            .route("/assets/editor-licences.txt", get(EDITOR_LICENCES))
            .route("/api/practice/example", get(example))
            .route("/api/practice/revision", get(runs::revision))
            .route("/api/practice/match", post(runs::play))
            .route("/api/practice/levels", post(runs::levels))
            .route("/api/practice/by-hand", post(by_hand::start))
            .route("/api/practice/by-hand/{id}", post(by_hand::submit))
            .route("/api/practice/by-hand/{id}/replay", get(by_hand::replay))
            .with_state(self)
    }

    /// Does something with the playground, off the threads that serve connections.
    async fn with_playground<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self, &Arc<Playground>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let grounds = self.clone();
        blocking(move || work(&grounds, &grounds.venue.playground()?)).await
    }

    /// Refuses whoever may not practise.
    async fn user(&self, visitor: Visitor) -> Result<User, Problem> {
        visitor.refuse_other_sites()?;
        let (quota, venue) = (self.turns.quota, self.venue.clone());
        if quota.runs_per_minute == 0 {
            return Err(Problem::new(StatusCode::FORBIDDEN, pages::PRACTICE_IS_OFF));
        }
        let Venue::Ladder(ladder) = venue else { return Ok(None) };
        blocking(move || if quota.is_open { visitor.team_if_any(&ladder) } else { visitor.team(&ladder).map(Some) })
            .await
    }

    async fn read<T: DeserializeOwned>(&self, body: Body) -> Result<T, Problem> {
        let bounds = Bounds { upload_bytes: MAX_REQUEST_BYTES.min(self.bounds.upload_bytes), ..self.bounds };
        let bytes = bodies::in_time(&bounds, bodies::read_bot(&bounds, body)).await?;
        let invalid = |error| Problem::new(StatusCode::BAD_REQUEST, format!("the request is not valid: {error}"));
        serde_json::from_slice(&bytes).map_err(invalid)
    }
}

fn json_bytes(json: impl Into<Bytes>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json.into()).into_response()
}

async fn example(State(grounds): State<Grounds>) -> Result<Response, Problem> {
    let example = grounds.with_playground(|_, playground| match playground.practice.house_bots.is_empty() {
        true => Err(Problem::not_found("example, since the game has no house bots".into())),
        false => Ok(playground.example()?),
    });
    Ok(json_bytes(Bytes::from_owner(example.await?)))
}

async fn starter(State(grounds): State<Grounds>, Path(file): Path<String>) -> Result<Response, Problem> {
    let download = grounds.with_playground(move |_, playground| {
        let mut languages = playground.languages()?.into_iter().map(|(name, _)| name);
        let language = languages.find(|name| file.strip_suffix(".tar.gz") == Some(name));
        let language = language.ok_or_else(|| Problem::not_found(format!("starter {file:?}")))?;
        let archive = playground.starter(&language)?.archive.clone();
        Ok(attachment(&format!("{STARTER_FOLDER}-{file}"), "application/gzip", archive.into()))
    });
    download.await
}
