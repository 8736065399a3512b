//! Running a draft, in the limited child process.

use axum::{Json, body::Body, extract::State, http::StatusCode, response::Response};
use bout::practice::{Exercise, Players};
use bout_core::Program;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Grounds, json_bytes, quota::Activity};
use crate::{
    Allowance, Playground,
    confined::{self, Verdict},
    web::{Problem, blocking, visitor::Visitor},
};

/// The languages that need no build, and their files' endings.
pub(super) const SCRIPT_LANGUAGES: [(&str, &str); 2] = [("js", "js"), ("python", "py")];

#[derive(Deserialize)]
struct Run {
    /// None for the bot that `bout play` watches.
    draft: Option<Draft>,
    #[serde(default)]
    players: Players,
    #[serde(default)]
    board: u64,
}

#[derive(Deserialize)]
struct Draft {
    language: String,
    source: String,
}

pub(super) async fn play(State(grounds): State<Grounds>, visitor: Visitor, body: Body) -> Result<Response, Problem> {
    grounds.run(visitor, body, Activity::Match).await
}

pub(super) async fn levels(State(grounds): State<Grounds>, visitor: Visitor, body: Body) -> Result<Response, Problem> {
    grounds.run(visitor, body, Activity::Levels).await
}

/// The page asks again and again, and runs the watched bot when the answer changes.
pub(super) async fn revision(State(grounds): State<Grounds>) -> Result<Json<Value>, Problem> {
    let watched = grounds.venue.watched().cloned().ok_or_else(|| Problem::not_found("watched bot".into()))?;
    blocking(move || Ok(Json(json!({ "revision": watched.revision() })))).await
}

impl Grounds {
    async fn run(self, visitor: Visitor, body: Body, activity: Activity) -> Result<Response, Problem> {
        let own = self.turns.count(&self.user(visitor).await?, activity)?;
        let Run { draft, players, board } = self.read(body).await?;
        let prepared = self.with_playground(move |grounds, playground| {
            let exercise = match activity {
                Activity::Levels => Exercise::Levels(playground.levels()?),
                _ => playground.practice.own_seat(&players).map(|_| Exercise::Match { players, board })?,
            };
            let (name, program) = grounds.program(playground, draft)?;
            Ok((playground.child_for(&program, &name, exercise)?, program, playground.setup.clone()))
        });
        let (command, program, setup) = prepared.await?;
        let memory = self.bounds.admission_memory.saturating_add(setup.settings.limits.memory);
        let allowance = Allowance { seconds: self.turns.quota.seconds, memory };
        let input = [setup.game_file.as_deref().unwrap_or_default(), program.bytes()];
        let _turn = self.turns.wait(own, activity).await?;
        match confined::try_bot(command, &input, allowance, "running it").await? {
            Verdict::Admitted(answer) => Ok(json_bytes(answer)),
            Verdict::Refused(cause) => Err(refused(cause)),
            Verdict::GameFailed(cause) => Err(refused(format!("the game's referee failed, and not your bot: {cause}"))),
        }
    }

    /// With the name that its errors give its file.
    fn program(&self, playground: &Playground, draft: Option<Draft>) -> Result<(String, Program), Problem> {
        let invalid = |message: &str| Problem::new(StatusCode::BAD_REQUEST, message);
        let Some(Draft { language, source }) = draft else {
            let watched = self.venue.watched().ok_or_else(|| invalid("the request has no `draft`; give one"))?;
            let program = playground.program_of(watched).map_err(|error| refused(error.to_string()))?;
            let name = program.file_name().and_then(|file| file.rsplit_once('.')).map_or("bot", |(stem, _)| stem);
            return Ok((name.into(), program));
        };
        let known = SCRIPT_LANGUAGES.iter().find(|(name, _)| *name == language);
        let (_, extension) = known.ok_or_else(|| invalid("a draft's language must be js or python"))?;
        Ok(("bot".into(), Program::of_file(&format!("bot.{extension}"), source.into_bytes())))
    }
}

fn refused(cause: String) -> Problem {
    Problem::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
}
