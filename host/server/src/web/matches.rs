//! From an address to a table's matches: their list, a replay, its pictures and a team's log.

use std::{collections::BTreeSet, time::Duration};

use anyhow::{Context, anyhow};
use axum::http::StatusCode;
use bout_core::{Digest, MatchReplay};
use bout_league::{League, MatchSlot};
use bout_store::{MatchRow, Store};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Problem, Site};
use crate::{
    SeatLogs, entering, locked, players, results::Setback, roster::Entrant, season::Season, tokens::TokenHash,
};

/// Matches or tables in one list.
pub(super) const MAX_LISTED: usize = 200;

/// Some entries in any order, and for a match its number within their pairing.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Segments")]
pub(super) struct MatchAddress {
    pub season: u32,
    pub entries: Vec<u32>,
    pub number: u32,
}

/// Of `matches/A/B` or of `tables/A-B-C`.
#[derive(Deserialize)]
struct Segments {
    season: u32,
    bot: Option<u32>,
    foe: Option<u32>,
    table: Option<String>,
    #[serde(default)]
    number: u32,
}

impl TryFrom<Segments> for MatchAddress {
    type Error = std::num::ParseIntError;

    fn try_from(Segments { season, bot, foe, table, number }: Segments) -> Result<Self, Self::Error> {
        let at_table = table.iter().flat_map(|table| table.split('-')).map(str::parse);
        let entries = bot.into_iter().chain(foe).map(Ok).chain(at_table).collect::<Result<_, _>>()?;
        Ok(Self { season, entries, number })
    }
}

/// The query of a list.
#[derive(Deserialize)]
pub(super) struct Listing {
    #[serde(default)]
    pub from: u32,
}

#[derive(Serialize)]
pub(super) struct ListedMatch {
    pub number: u32,
    /// Names, in seat order.
    pub bots: Vec<String>,
    pub winner: Option<String>,
    pub reason: String,
    pub steps: u32,
    pub hash: Digest,
    #[serde(flatten)]
    pub custom: Option<Placing>,
    #[serde(rename = "final", skip_serializing_if = "std::ops::Not::not")]
    pub is_final: bool,
}

pub(super) struct SetbackMatch {
    pub entries: Vec<u32>,
    pub listed: ListedMatch,
}

/// What only a custom game's match has, in seat order.
#[derive(Serialize)]
pub(super) struct Placing {
    pub scores: Option<Vec<i64>>,
    pub places: Vec<u8>,
}

/// A pairing in one stage of the season.
#[derive(Serialize)]
pub(super) struct ListedTable {
    pub entries: Box<[u32]>,
    pub bots: Vec<String>,
    /// The number of its first match.
    pub from: u32,
    pub matches: u32,
    pub scheduled: u32,
    #[serde(rename = "final")]
    pub is_final: bool,
}

/// A match as the viewer and the API take it.
pub(super) struct Shown {
    pub replay: MatchReplay,
    pub logs: Option<SeatLogs>,
    /// A custom game's pictures.
    pub view: Option<Value>,
}

impl Shown {
    pub fn json(&self) -> Value {
        let mut json = self.replay.json();
        self.logs.iter().for_each(|logs| json["logs"] = json!(logs));
        self.view.iter().for_each(|view| json["view"] = view.clone());
        json
    }
}

/// Whether a custom game's referee is asked for pictures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pictures {
    With,
    Without,
}

impl Site {
    /// A match with its pictures, for anybody.
    pub(super) async fn drawn(self, address: MatchAddress) -> Result<Shown, Problem> {
        let number = Some(address.season);
        let has_referee = self.clone().with_season(number, |_, season| Ok(season.is_custom())).await?;
        let turn = if has_referee { Some(self.turn_to_play_again(None).await?) } else { None };
        self.with_season(number, move |_, season| {
            let (_turn, replay) = (turn, replay(season, &address)?);
            Ok(Shown { view: view(&replay)?, replay, logs: None })
        })
        .await
    }

    /// A match with the log of the token's own bot, and empty ones for its foes. Once the season is closed, with all logs.
    pub(super) async fn logged(
        self,
        address: MatchAddress,
        token: Option<TokenHash>,
        pictures: Pictures,
    ) -> Result<Shown, Problem> {
        let reader = self.clone().with_season(Some(address.season), move |site, season| match season.closing {
            Some(_) => Ok(None),
            None => entering::team_of(&locked(&site.ladder.records), token).map(Some),
        });
        let team = reader.await?;
        let turn = self.turn_to_play_again(team.clone()).await?;
        self.with_season(Some(address.season), move |site, season| {
            let (_turn, engine, roster) = (turn, &*site.ladder.engine, season.roster());
            let replay = replay(season, &address)?;
            let seated = replay.bots.iter().map(|bot| roster.named(&bot.name).context("the roster lacks an entry"));
            let seated = seated.collect::<anyhow::Result<Vec<_>>>()?;
            let may_read = |entrant: &Entrant| team.is_none() || entrant.team() == team.as_deref();
            if let Some(team) = team.as_ref().filter(|_| !seated.iter().any(|entrant| may_read(entrant))) {
                let message = format!("{team} did not play in this match, and a team sees only its own logs");
                return Err(Problem::new(StatusCode::FORBIDDEN, message));
            }
            let store = Store::open(&season.folder)?;
            let bots = seated.iter().map(|entrant| engine.load(&players::program(&store, entrant.number)?));
            let bots = bots.collect::<anyhow::Result<Vec<_>>>()?;
            let played = engine.play_logged(&*replay.rulebook, &replay.seating(), &Vec::from_iter(&bots));
            let (record, logs) = played.map_err(anyhow::Error::from)?;
            if record.hash != replay.record.hash {
                return Err(anyhow!("a match of season {} does not play as it is stored", address.season).into());
            }
            let logs = seated.iter().zip(logs).map(|(it, log)| if may_read(it) { log } else { Vec::new() });
            let view = if pictures == Pictures::With { view(&replay)? } else { None };
            Ok(Shown { logs: Some(logs.collect()), view, replay })
        })
        .await
    }

    /// Waits for a thread to play a match again on. Everybody who has no team shares one turn.
    async fn turn_to_play_again(&self, team: Option<String>) -> Result<[OwnedSemaphorePermit; 2], Problem> {
        let patience = 2 * Duration::from_secs(self.entrance.bounds.client_seconds.into());
        let own = locked(&self.team_replayers).entry(team).or_insert_with(|| Semaphore::new(1).into()).clone();
        let turn = async { anyhow::Ok([own.acquire_owned().await?, self.replayers.clone().acquire_owned().await?]) };
        let busy = "other logs are being made, or other matches are being drawn; try again in a moment";
        let busy = |_| Problem::new(StatusCode::SERVICE_UNAVAILABLE, busy).retry_after(10);
        Ok(tokio::time::timeout(patience, turn).await.map_err(busy)??)
    }
}

fn view(replay: &MatchReplay) -> anyhow::Result<Option<Value>> {
    Ok(replay.rulebook.view(&replay.seating(), &replay.record)?.map(|view| view.json))
}

/// A season's league as it is now, and the addressed match's slot in it.
fn locate(season: &Season, MatchAddress { entries, number, .. }: &MatchAddress) -> Result<(Store, MatchSlot), Problem> {
    let seats = season.terms.layout.seats;
    if entries.len() != seats {
        let message = format!("a match of this season has {seats} seats; each entry's page lists its tables");
        return Err(Problem::new(StatusCode::NOT_FOUND, message));
    }
    let store = Store::open(&season.folder)?;
    let positions = entries.iter().map(|&entry| crate::roster::position(store.league(), entry));
    let positions = positions.collect::<Option<BTreeSet<_>>>().filter(|positions| positions.len() == seats);
    let numbers = Vec::from_iter(entries.iter().map(u32::to_string)).join(" and ");
    let positions = positions.ok_or_else(|| Problem::not_found(format!("pairing of entries {numbers}")))?;
    Ok((store, MatchSlot { pairing: positions.into_iter().collect(), number: *number }))
}

pub(super) fn replay(season: &Season, address: &MatchAddress) -> Result<MatchReplay, Problem> {
    let (store, slot) = locate(season, address)?;
    let stored = store.row(&slot)?;
    let stored = stored.ok_or_else(|| Problem::not_found(format!("match {} of these entries yet", slot.number)))?;
    Ok(MatchReplay::new(season.game.rulebook.clone(), store.league().seating(&slot), stored.record()?))
}

/// The played matches of a pairing, from the addressed one on.
pub(super) fn matches(season: &Season, address: &MatchAddress) -> Result<Vec<ListedMatch>, Problem> {
    let (store, first) = locate(season, address)?;
    let rows = store.rows_in([(first.pairing, first.number..u32::MAX)]).take(MAX_LISTED);
    rows.map(|stored| Ok(listed(season, store.league(), stored?))).collect()
}

/// One entry's losses or faults, `count` of them after the first `skipped`. Also gives their total.
pub(super) fn setbacks(
    season: &Season,
    entry: u32,
    kind: Setback,
    skipped: usize,
    count: usize,
) -> Result<(Vec<SetbackMatch>, usize), Problem> {
    let state = locked(&season.state);
    let total = state.results.setbacks(entry, kind).count();
    let wanted = state.results.setbacks(entry, kind).skip(skipped).take(count);
    let wanted: Vec<_> = wanted.map(|(pairing, number)| (pairing.to_vec(), number)).collect();
    drop(state);
    let mut list = Vec::new();
    let Some(store) = (!wanted.is_empty()).then(|| Store::open(&season.folder)).transpose()? else {
        return Ok((list, total));
    };
    for (entries, number) in wanted {
        // An entry may have been removed meanwhile.
        let positions = entries.iter().map(|&entry| crate::roster::position(store.league(), entry));
        let Some(positions) = positions.collect::<Option<BTreeSet<_>>>() else { continue };
        let stored = store.row(&MatchSlot { pairing: positions.into_iter().collect(), number })?;
        list.extend(stored.map(|stored| SetbackMatch { entries, listed: listed(season, store.league(), stored) }));
    }
    Ok((list, total))
}

fn listed(season: &Season, league: &League, MatchRow { slot, brief, .. }: MatchRow) -> ListedMatch {
    let bots: Vec<_> = slot.seated().map(|entry| league.entries()[entry].bot.name.clone()).collect();
    let outcome = brief.outcome;
    ListedMatch {
        number: slot.number,
        winner: outcome.winner.map(|seat| bots[seat].clone()),
        bots,
        reason: outcome.reason.into(),
        steps: brief.steps,
        hash: brief.hash,
        custom: season.is_custom().then_some(Placing { scores: outcome.scores, places: outcome.places }),
        is_final: league.is_final(&slot),
    }
}

/// The pairings that all of these entries are in, after the first `skipped`.
pub(super) fn tables(season: &Season, entries: &[u32], skipped: u32) -> Vec<ListedTable> {
    let roster = season.roster();
    let Some(wanted) = entries.iter().map(|&entry| roster.position(entry)).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    let runs = roster.league.timetable().runs().filter(|(pairing, _)| wanted.iter().all(|it| pairing.contains(it)));
    let runs: Vec<_> = runs.skip(skipped as usize).take(MAX_LISTED).collect();
    let state = locked(&season.state);
    let tables = runs.into_iter().map(|(pairing, numbers)| {
        let entries = roster.numbers(&pairing);
        let is_final = roster.league.is_final(&MatchSlot { pairing, number: numbers.start });
        ListedTable {
            bots: roster.names(&entries),
            from: numbers.start,
            matches: numbers.len() as u32 - state.backlog.left_among(&entries, &numbers),
            scheduled: numbers.len() as u32,
            entries,
            is_final,
        }
    });
    tables.collect()
}
