//! From an upload to a receipt: the token, the limits, the queue, admission, and the record of the entry.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
};

use anyhow::anyhow;
use axum::http::StatusCode;
use bout_core::{Digest, Program, Runtime, text::counted};
use bout_league::{team_and_version, versioned};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::Semaphore;

use crate::{
    Ladder, Receipt, Records,
    confined::{self, Allowance, Verdict},
    locked,
    records::SeasonRow,
    roster::{self, Entrant},
    tokens::{TokenHash, check_name},
    web::{Problem, blocking},
};

/// What every entrant is told beforehand.
pub const PUBLICITY: &str = "When the season closes, every entered bot is published in its download.";

/// What the ladder puts up with. None of it changes a result.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bounds {
    pub upload_bytes: u64,
    /// For each team. A bot that is refused counts too, since it cost a trial.
    pub entries_per_hour: u32,
    /// Entries that are being uploaded, waiting or being tried.
    pub queue: u32,
    /// Of processor time, for trying one bot.
    pub admission_seconds: u32,
    /// Bytes, besides the memory that the season allows the bot.
    pub admission_memory: u64,
    /// For sending a request's head, and for taking any of an answer. An upload gets six times as long, and a
    /// request for a log waits twice as long for its turn.
    pub client_seconds: u32,
    pub connections: u32,
}

/// The answer to an entry.
#[derive(Debug, Serialize, Deserialize)]
pub struct Accepted {
    pub receipt: Receipt,
    /// False if these bytes were the team's current entry already.
    pub new: bool,
    pub replaces: Option<String>,
    /// What `bout check --json` prints.
    pub trial: Value,
}

pub(crate) struct Entrance {
    pub ladder: Arc<Ladder>,
    pub bounds: Bounds,
    /// Each team has one place at most, so that none can keep the others waiting.
    queue: Mutex<BTreeSet<String>>,
    trials: Semaphore,
    /// By team, why its latest upload was not entered.
    refusals: Mutex<BTreeMap<String, String>>,
}

/// A team's place in the queue, which is given up when this is dropped.
pub(crate) struct Place {
    entrance: Arc<Entrance>,
    team: String,
    token: Option<TokenHash>,
}

enum Attempt {
    /// The upload is the team's current entry, and this was the answer to it.
    Repeated(Box<Accepted>),
    /// With its id in the records.
    Counted(i64),
}

impl Entrance {
    pub fn new(ladder: Arc<Ladder>, bounds: Bounds) -> Self {
        // At least two, so that one slow trial holds up nobody.
        let trials = Semaphore::new(ladder.engine.jobs().max(2));
        Self { ladder, bounds, queue: Mutex::default(), trials, refusals: Mutex::default() }
    }

    pub fn queued_teams(&self) -> Vec<String> {
        locked(&self.queue).iter().cloned().collect()
    }

    pub fn refusal_of(&self, team: &str) -> Option<String> {
        locked(&self.refusals).get(team).cloned()
    }

    /// Makes every check that can be made before the upload is read.
    pub async fn take_place(self: &Arc<Self>, token: Option<TokenHash>) -> Result<Place, Problem> {
        let entrance = self.clone();
        blocking(move || {
            let records = locked(&entrance.ladder.records);
            let longest = entrance.bounds.queue;
            let team = team_of(&records, token)?;
            open_season(&records)?;
            let mut queue = locked(&entrance.queue);
            if queue.contains(&team) {
                let message = format!("{team} has an entry in the queue already; wait for its verdict");
                return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(5));
            }
            if queue.len() >= longest as usize {
                let message = format!(
                    "the queue is full, at {}; try again in a minute",
                    counted(longest.into(), "entry", "entries")
                );
                return Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, message).retry_after(60));
            }
            queue.insert(team.clone());
            Ok(Place { entrance: entrance.clone(), team, token })
        })
        .await
    }
}

impl Place {
    /// `file` is the upload's name. Its ending says whether it is a script, and the rest is what the bot is called.
    ///
    /// It goes on if the client leaves, and the team's page then has the verdict.
    pub async fn enter(self, file: String, bytes: Vec<u8>) -> Result<Accepted, Problem> {
        let (entrance, team) = (self.entrance.clone(), self.team.clone());
        let entering = tokio::spawn(async move {
            let verdict = self.try_and_accept(&file, bytes).await;
            let mut refusals = locked(&entrance.refusals);
            match &verdict {
                Ok(_) => refusals.remove(&team),
                Err(problem) => refusals.insert(team, problem.message().into()),
            };
            verdict.map_err(|problem| problem.logged(|message| entrance.ladder.engine.warn(message)))
        });
        entering.await.map_err(anyhow::Error::from)?
    }

    async fn try_and_accept(self, file: &str, bytes: Vec<u8>) -> Result<Accepted, Problem> {
        let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let label = file.rsplit_once('.').map_or(file, |(stem, _)| stem).trim().to_owned();
        check_name("bot", &label).map_err(|error| Problem::new(StatusCode::BAD_REQUEST, error.to_string()))?;
        let file = file.to_owned();

        let (place, program, attempt) = blocking(move || {
            let program = Program::of_file(&file, bytes);
            let attempt = self.begin_attempt(&program)?;
            Ok((self, program, attempt))
        })
        .await?;
        let attempt = match attempt {
            Attempt::Repeated(accepted) => return Ok(*accepted),
            Attempt::Counted(id) => id,
        };
        let trial = place.try_out(&label, &program).await;
        blocking(move || {
            let accepted = trial.and_then(|trial| place.accept(&label, &program, &trial));
            if accepted.as_ref().is_err_and(Problem::is_servers_fault) {
                drop(locked(&place.entrance.ladder.records).forget_attempt(&place.team, attempt));
            }
            accepted
        })
        .await
    }

    /// The current entry is answered even at the hourly limit, so that trying again after a lost answer is safe.
    fn begin_attempt(&self, program: &Program) -> Result<Attempt, Problem> {
        let records = locked(&self.entrance.ladder.records);
        let season = open_season(&records)?;
        if let Some(current) = self.current(&records, &season)?
            && (current.sha256, current.kind.extension_on(current.runtime)) == (program.digest(), program.extension())
            && records.removals(&season)?.iter().all(|removal| removal.entry != current.number)
        {
            return Ok(Attempt::Repeated(Box::new(answer(&records, &season, &current, false))));
        }
        let (team, entries_per_hour) = (&self.team, self.entrance.bounds.entries_per_hour);
        if let Some(wait) = records.wait_for_attempt(team, entries_per_hour)? {
            let limit = counted(entries_per_hour.into(), "entry", "entries");
            let minutes = counted(wait.div_ceil(60), "minute", "minutes");
            let message =
                format!("a team may make {limit} per hour, and {team} has reached that limit; try again in {minutes}");
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait));
        }
        Ok(Attempt::Counted(records.count_attempt(team)?))
    }

    async fn try_out(&self, label: &str, program: &Program) -> Result<Value, Problem> {
        let Entrance { ladder, bounds, trials, .. } = &*self.entrance;
        let _turn = trials.acquire().await.map_err(anyhow::Error::from)?;
        let setup = ladder.open_season().trial_setup().map_err(anyhow::Error::from)?;
        let memory = bounds.admission_memory.saturating_add(setup.settings.limits.memory);
        let game_file = setup.game_file.clone().unwrap_or_default();
        let (engine, candidate, name) = (ladder.engine.clone(), program.clone(), label.to_owned());
        let command = blocking(move || Ok(engine.admission_of(&candidate, &name, &setup)?)).await?;
        let allowance = Allowance { seconds: bounds.admission_seconds, memory };
        let work = "compiling it and playing its trial matches";
        match confined::try_bot(command, &[&game_file, program.bytes()], allowance, work).await? {
            Verdict::Admitted(printed) => match serde_json::from_slice::<Value>(&printed) {
                Ok(trial) if trial["admitted"] == true => Ok(trial),
                _ => Err(anyhow!("the process that tried {label} printed no trial").into()),
            },
            Verdict::Refused(cause) => {
                Err(Problem::new(StatusCode::UNPROCESSABLE_ENTITY, format!("{label} is refused: {cause}")))
            }
            Verdict::GameFailed(cause) => Err(Problem::failure(
                format!("{label} is not entered, because the game's referee failed in its trial; tell the organiser"),
                anyhow!("in the trial of {label} by {}, {cause}", self.team),
            )),
        }
    }

    fn accept(&self, label: &str, program: &Program, trial: &Value) -> Result<Accepted, Problem> {
        let ladder = &self.entrance.ladder;
        let records = locked(&ladder.records);
        let transaction = records.transaction()?;
        // Either may have changed while the bot was tried.
        team_of(&records, self.token)?;
        let season = open_season(&records)?;
        let current = self.current(&records, &season)?;
        let version = current.as_ref().and_then(|it| team_and_version(&it.name)).map_or(0, |(_, version)| version);
        // Only the trial has parsed the script, and so knows whether it is a module.
        let runtime = Digest::deserialize(&trial["runtime"]).ok().map(Runtime::find).transpose();
        let program = program.clone().on_runtime(runtime.map_err(anyhow::Error::msg)?);
        let number = records.add_entrant(&season, &versioned(&self.team, version + 1), label, &program, trial)?;
        let entrants = records.entrants(season.number, 0)?;
        if let Err(cause) = roster::league(&ladder.open_season().setup, &entrants, &records.removals(&season)?).check()
        {
            ladder.engine.warn(&format!("season {} is full, so close it: {cause}", season.number));
            let message = "the season is full, since its schedule can't take another entry; tell the organiser";
            return Err(Problem::new(StatusCode::CONFLICT, message));
        }
        transaction.commit().map_err(anyhow::Error::from)?;
        // It is accepted whatever happens here. The keeper tries again, and tells of a failure.
        drop(ladder.open_season().catch_up(&records, &*ladder.engine));
        Ok(answer(&records, &season, &entrants[number as usize - 1], true))
    }

    fn current(&self, records: &Records, season: &SeasonRow) -> Result<Option<Entrant>, Problem> {
        Ok(records.entrants(season.number, 0)?.into_iter().rfind(|entrant| entrant.team() == Some(&self.team)))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        locked(&self.entrance.queue).remove(&self.team);
    }
}

fn answer(records: &Records, season: &SeasonRow, entrant: &Entrant, new: bool) -> Accepted {
    let entry = bout_season::league_entry(&season.settings, entrant.number, &entrant.name, entrant.sha256);
    let receipt = Receipt::new(&records.terms(season), entrant.link(), &records.key);
    Accepted {
        receipt,
        new,
        replaces: entry.arrival.and_then(|arrival| arrival.replaces),
        trial: entrant.trial.clone(),
    }
}

pub(crate) fn team_of(records: &Records, token: Option<TokenHash>) -> Result<String, Problem> {
    let refuse = |message| Problem::new(StatusCode::UNAUTHORIZED, message);
    let token =
        token.ok_or_else(|| refuse("this needs a team's token; the organiser makes one with `bout token add`"))?;
    let unknown = "this ladder does not know that token, or it was revoked; ask the organiser for one";
    records.team_of(token)?.ok_or_else(|| refuse(unknown))
}

fn open_season(records: &Records) -> Result<SeasonRow, Problem> {
    let message = "the season is closing and takes no more entries; the next opens when its last matches are played";
    let closing = || Problem::new(StatusCode::SERVICE_UNAVAILABLE, message).retry_after(60);
    records.last_season()?.filter(|season| !season.closing).ok_or_else(closing)
}
