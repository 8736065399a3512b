//! From the numbers in an address to a season, an entry, a match or a log.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Context, anyhow};
use axum::http::StatusCode;
use bout_core::{Digest, Replay};
use bout_league::Slot;
use bout_store::Store;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

use super::{Problem, Site, blocking};
use crate::{
    Logs, entering, locked, players,
    roster::{self, Entrant, Roster},
    season::Season,
};

/// Matches in one list.
pub(super) const LISTED: u32 = 200;

/// Two entries in either order, and for a match its number within their pairing.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct MatchAddress {
    pub season: u32,
    pub bot: u32,
    pub foe: u32,
    #[serde(default)]
    pub number: u32,
}

/// The query of a list of matches.
#[derive(Deserialize)]
pub(super) struct Listing {
    #[serde(default)]
    pub from: u32,
}

#[derive(Serialize)]
pub(super) struct ListedMatch {
    pub number: u32,
    /// Names, in seat order.
    pub bots: [String; 2],
    pub winner: Option<String>,
    pub reason: String,
    pub steps: u32,
    pub hash: Digest,
}

/// What the ladder has yet to do.
#[derive(Serialize)]
pub(super) struct Queue {
    pub season: u32,
    pub closing: bool,
    /// Teams whose upload has no verdict yet.
    pub admitting: Vec<String>,
    pub matches: u64,
    /// The pairings that are being played.
    pub playing: Vec<[String; 2]>,
    /// By name, the matches that each entry still has to play.
    pub waiting: BTreeMap<String, u64>,
    /// Those of `matches` in which the host keeps failing.
    pub set_aside: Vec<SetAside>,
}

#[derive(Serialize)]
pub(super) struct SetAside {
    pub bots: [String; 2],
    pub matches: u64,
}

impl Site {
    /// Does something with a season, off the threads that serve connections. None means the open one.
    pub(super) async fn with_season<T: Send + 'static>(
        self,
        number: Option<u32>,
        work: impl FnOnce(&Site, &Season) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        blocking(move || {
            let season = match number {
                Some(number) => {
                    self.ladder.season(number)?.ok_or_else(|| Problem::not_found(format!("season {number}")))?
                }
                None => self.ladder.open_season(),
            };
            work(&self, &season)
        })
        .await
    }

    pub(super) fn state_of(&self, season: &Season) -> &'static str {
        match season.terms.season < self.ladder.terms().season {
            true => "closed",
            false if self.ladder.is_closing() => "closing",
            false => "open",
        }
    }

    /// Each season's number, game and commitment, the latest first.
    pub(super) fn seasons(&self) -> Result<Vec<(u32, String, Digest)>, Problem> {
        let records = locked(&self.ladder.records);
        let rows = (1..=self.ladder.terms().season).rev().map(|number| records.season(number));
        rows.map(|row| Ok(row.map(|row| (row.number, row.settings.game.clone(), records.terms(&row).commitment()))?))
            .collect()
    }

    pub(super) fn queue(&self, season: &Season) -> Queue {
        let mut queue = Queue {
            season: season.terms.season,
            closing: self.ladder.is_closing(),
            admitting: self.entrance.queued_teams(),
            matches: 0,
            playing: Vec::new(),
            waiting: BTreeMap::new(),
            set_aside: Vec::new(),
        };
        let state = locked(&season.state);
        for (pairing, outstanding) in state.backlog.pairings() {
            let bots = state.roster.both(pairing).map(|entrant| entrant.name.clone());
            queue.matches += u64::from(outstanding.left());
            for name in &bots {
                *queue.waiting.entry(name.clone()).or_default() += u64::from(outstanding.left());
            }
            if state.shares.is_playing(pairing) {
                queue.playing.push(bots.clone());
            }
            if outstanding.set_aside() > 0 {
                queue.set_aside.push(SetAside { bots, matches: outstanding.set_aside().into() });
            }
        }
        queue
    }

    /// A match with the log of the token's own bot, and an empty one for its foe.
    pub(super) async fn logged(self, address: MatchAddress, token: String) -> Result<(Replay, Logs), Problem> {
        let ladder = self.ladder.clone();
        let team = blocking(move || entering::team_of(&locked(&ladder.records), &token)).await?;
        let busy = Problem::new(StatusCode::SERVICE_UNAVAILABLE, "other logs are being made; try again in a moment");
        let patience = 2 * Duration::from_secs(self.entrance.bounds.client_seconds.into());
        let own = locked(&self.team_log_makers).entry(team.clone()).or_insert_with(|| Semaphore::new(1).into()).clone();
        let turn = async { (own.acquire_owned().await, self.log_makers.clone().acquire_owned().await) };
        let turn = tokio::time::timeout(patience, turn).await.map_err(|_| busy.retry_after(10))?;
        self.with_season(Some(address.season), move |site, season| {
            let (_turn, engine, roster) = (turn, &*site.ladder.engine, season.roster());
            let replay = replay(season, address)?;
            let seated = replay.bots.each_ref().map(|bot| roster.named(&bot.name).context("the roster lacks an entry"));
            let seated = seated.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
            let Some(own) = seated.iter().position(|entrant| entrant.team() == Some(&team)) else {
                let message = format!("{team} did not play in this match, and a team sees only its own logs");
                return Err(Problem::new(StatusCode::FORBIDDEN, message));
            };
            let store = Store::open(&season.folder)?;
            let [first, second] = [0, 1].map(|seat| engine.load(&players::program(&store, seated[seat].number)?));
            let played = engine.play(&*season.referee, replay.lineup(), [&first?, &second?], true);
            let (record, mut logs) = played.map_err(anyhow::Error::from)?;
            if record.hash != replay.record.hash {
                return Err(anyhow!("a match of season {} does not play as it is stored", address.season).into());
            }
            logs[1 - own].clear();
            Ok((replay, logs))
        })
        .await
    }
}

pub(super) fn entrant(roster: &Roster, number: u32) -> Result<&Entrant, Problem> {
    roster.get(number).ok_or_else(|| Problem::not_found(format!("entry {number} in this season")))
}

/// A season's league as it is now, and the addressed match's slot in it.
fn locate(season: &Season, address: MatchAddress) -> Result<(Store, Slot), Problem> {
    let MatchAddress { bot, foe, number, .. } = address;
    let store = Store::open(&season.folder)?;
    let slot = roster::slot(store.league(), [bot, foe], number).filter(|_| bot != foe);
    let mut slot = slot.ok_or_else(|| Problem::not_found(format!("pairing of entries {bot} and {foe}")))?;
    slot.pairing.sort_unstable();
    Ok((store, slot))
}

pub(super) fn replay(season: &Season, address: MatchAddress) -> Result<Replay, Problem> {
    let (store, slot) = locate(season, address)?;
    let stored = if slot.number < season.terms.per_pair { store.get(slot)? } else { None };
    let stored = stored.ok_or_else(|| Problem::not_found(format!("match {} of these two yet", slot.number)))?;
    Ok(Replay::new(season.referee.clone(), store.league().lineup(slot), stored.record()?))
}

/// The played matches of a pairing, from the addressed one on.
pub(super) fn matches(season: &Season, address: MatchAddress) -> Result<Vec<ListedMatch>, Problem> {
    let (store, first) = locate(season, address)?;
    let numbers = (first.number..season.terms.per_pair).take(LISTED as usize);
    let stored = numbers.filter_map(|number| store.get(Slot { number, ..first }).transpose());
    let list = stored.map(|stored| {
        let (slot, result) = stored.map(|stored| (stored.slot, stored.result))?;
        let bots = slot.seated().map(|entry| store.league().entries()[entry].bot.name.clone());
        let (winner, reason) =
            (result.outcome.winner.map(|seat| bots[seat.index()].clone()), result.outcome.reason.into());
        Ok(ListedMatch { number: slot.number, bots, winner, reason, steps: result.steps, hash: result.hash })
    });
    list.collect()
}
