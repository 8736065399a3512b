//! People's matches against house bots. The server keeps each, since its seed would give away what the foe hides.

use std::sync::{Arc, Mutex};

use axum::{
    Json,
    body::Body,
    extract::{Path, State},
};
use bout::practice::{MatchByHand, Players};
use bout_core::Digest;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Grounds,
    quota::{Activity, GUEST_SHARES, User},
};
use crate::{
    locked,
    records::random,
    web::{Problem, blocking, visitor::Visitor},
};

/// A team's next match takes the place of the one that it touched least recently.
const MAX_PER_TEAM: usize = 6;
/// Of all open matches together. A match has one instance for each seat, and two for a referee.
const MAX_INSTANCES: usize = 512;

type Answer = Result<Json<Value>, Problem>;

/// The one that was used least recently is first.
#[derive(Default)]
pub(super) struct OpenMatches(Vec<OpenMatch>);

struct OpenMatch {
    id: String,
    user: User,
    game: Arc<Mutex<MatchByHand>>,
}

#[derive(Deserialize)]
struct Start {
    players: Players,
}

#[derive(Deserialize)]
struct Move {
    command: Value,
}

impl OpenMatches {
    fn add(&mut self, new: OpenMatch, seats: usize) {
        let most = MAX_PER_TEAM * if new.user.is_some() { 1 } else { GUEST_SHARES as usize };
        let own: Vec<_> = (0..self.0.len()).filter(|&at| self.0[at].user == new.user).collect();
        if own.len() >= most {
            self.0.remove(own[0]);
        }
        self.0.push(new);
        self.0.drain(..self.0.len().saturating_sub(MAX_INSTANCES / (seats + 2)));
    }

    fn find(&mut self, id: &str, user: &User) -> Result<Arc<Mutex<MatchByHand>>, Problem> {
        let position = self.0.iter().position(|open| open.id == id && open.user == *user);
        let position = position.ok_or_else(|| Problem::not_found("such match any more; start a new one".into()))?;
        let game = self.0[position].game.clone();
        self.0[position..].rotate_left(1);
        Ok(game)
    }
}

pub(super) async fn start(State(grounds): State<Grounds>, visitor: Visitor, body: Body) -> Answer {
    let user = grounds.user(visitor).await?;
    grounds.turns.count(&user, Activity::ByHand)?;
    let Start { players } = grounds.read(body).await?;
    let turn = grounds.movers.clone().acquire_owned().await.map_err(anyhow::Error::from)?;
    let started = grounds.with_playground(move |grounds, playground| {
        let _turn = turn;
        let secret = || random().map(Digest).map_err(anyhow::Error::from);
        let game = playground.practice.start_by_hand(&players, secret()?)?;
        let (id, mut view) = (secret()?.to_string(), game.view());
        view["id"] = id.as_str().into();
        locked(&grounds.by_hand).add(OpenMatch { id, user, game: Arc::new(Mutex::new(game)) }, players.len());
        Ok(Json(view))
    });
    started.await
}

pub(super) async fn submit(
    State(grounds): State<Grounds>,
    Path(id): Path<String>,
    visitor: Visitor,
    body: Body,
) -> Answer {
    let user = grounds.user(visitor).await?;
    let Move { command } = grounds.read(body).await?;
    grounds.with_match(&id, &user, move |game| game.submit(&command).map(|()| game.view())).await
}

pub(super) async fn replay(State(grounds): State<Grounds>, Path(id): Path<String>, visitor: Visitor) -> Answer {
    grounds.with_match(&id, &grounds.user(visitor).await?, |game| game.replay()).await
}

impl Grounds {
    async fn with_match(
        &self,
        id: &str,
        user: &User,
        work: impl FnOnce(&mut MatchByHand) -> bout::Result<Value> + Send + 'static,
    ) -> Answer {
        let game = locked(&self.by_hand).find(id, user)?;
        let turn = self.movers.clone().acquire_owned().await.map_err(anyhow::Error::from)?;
        blocking(move || {
            let _turn = turn;
            Ok(Json(work(&mut locked(&game))?))
        })
        .await
    }
}
