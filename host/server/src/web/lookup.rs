//! From the numbers in an address to a season, its queue, its game or an entry.

use std::{collections::BTreeMap, sync::Arc};

use axum::http::StatusCode;
use bout_core::Digest;
use serde::Serialize;

use super::{Problem, Site, blocking};
use crate::{
    locked,
    roster::{Entrant, Roster},
    season::Season,
};

/// What the ladder has yet to do.
#[derive(Serialize)]
pub(super) struct Queue {
    pub season: u32,
    pub closing: bool,
    /// Teams whose upload has no verdict yet.
    pub admitting: Vec<String>,
    pub matches: u64,
    /// The pairings that are being played.
    pub playing: Vec<Vec<String>>,
    /// By name, the matches that each entry still has to play.
    pub waiting: BTreeMap<String, u64>,
    /// Those of `matches` in which the host or the game fails.
    pub set_aside: Vec<SetAside>,
}

#[derive(Serialize)]
pub(super) struct SetAside {
    pub bots: Vec<String>,
    pub matches: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub game_failed: bool,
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
        match season.terms.season < self.ladder.season_terms().season {
            true => "closed",
            false if self.ladder.is_closing() => "closing",
            false => "open",
        }
    }

    /// Each season's number, game and commitment, the latest first.
    pub(super) fn seasons(&self) -> Result<Vec<(u32, String, Digest)>, Problem> {
        let records = locked(&self.ladder.records);
        let rows = (1..=self.ladder.season_terms().season).rev().map(|number| records.season(number));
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
            let bots = state.roster.names(pairing);
            queue.matches += u64::from(outstanding.left());
            for name in &bots {
                *queue.waiting.entry(name.clone()).or_default() += u64::from(outstanding.left());
            }
            if state.shares.is_playing(pairing) {
                queue.playing.push(bots.clone());
            }
            if outstanding.set_aside() > 0 {
                let (matches, game_failed) = (outstanding.set_aside().into(), outstanding.has_game_failure());
                queue.set_aside.push(SetAside { bots, matches, game_failed });
            }
        }
        queue
    }
}

pub(super) fn entrant(roster: &Roster, number: u32) -> Result<&Entrant, Problem> {
    roster.get(number).ok_or_else(|| Problem::not_found(format!("entry {number} in this season")))
}

pub(super) fn game_file(season: &Season) -> Result<Arc<[u8]>, Problem> {
    let built_in = || format!("{} is built into bout, so it has no file here", season.terms.game);
    season.setup.game_file.clone().ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, built_in()))
}
