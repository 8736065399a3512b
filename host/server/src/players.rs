//! Playing a season's outstanding matches, the cheapest first, so that a slow bot delays only its own results.
//!
//! The clock decides the order of play here, and nothing else: a match's result does not depend on when it is played.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use bout_core::{HostFailure, Record};
use bout_league::Slot;
use bout_store::Store;

use crate::{
    Engine, LoadedBot, locked,
    roster::{self, Pairing, Roster},
    season::{Season, State},
};

/// A player stays with one pairing this long, or for one match if that takes longer. A kill loses no more work.
const TURN: Duration = Duration::from_millis(25);
/// How long a player with nothing to do waits before it looks whether the season has changed or the ladder stops.
const IDLE: Duration = Duration::from_millis(100);
/// How long a pairing rests after the host failed in it.
const REST: Duration = Duration::from_secs(10);

/// The pairings that have matches left, and the bots that are loaded for them.
#[derive(Default)]
pub(crate) struct Backlog {
    pairings: BTreeMap<Pairing, Outstanding>,
    bots: BTreeMap<u32, Arc<Mutex<Option<LoadedBot>>>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Outstanding {
    pub played: u32,
    /// One player at a time has a pairing, so no match is played twice.
    pub playing: bool,
    failed: Option<Instant>,
}

impl Backlog {
    pub fn add(&mut self, pairing: Pairing, played: u32) {
        self.pairings.entry(pairing).or_insert(Outstanding { played, playing: false, failed: None });
    }

    pub fn is_empty(&self) -> bool {
        self.pairings.is_empty()
    }

    pub fn pairings(&self) -> impl Iterator<Item = (Pairing, Outstanding)> {
        self.pairings.iter().map(|(&pairing, &outstanding)| (pairing, outstanding))
    }

    /// Unloads the versions that were replaced and have played all their matches.
    pub fn unload_retired(&mut self, roster: &Roster) {
        let busy = self.pairings.keys().flatten().copied();
        let needed: BTreeSet<u32> = roster.current().map(|entrant| entrant.number).chain(busy).collect();
        self.bots.retain(|number, _| needed.contains(number));
    }

    pub fn unload_all(&mut self) {
        self.bots.clear();
    }
}

/// Plays one turn of the pairing that is due, or waits a moment for there to be one.
pub(crate) fn take_turn(season: &Season, engine: &dyn Engine) -> Result<()> {
    let mut state = locked(&season.state);
    let Some((pairing, first)) = due(&state) else {
        drop(season.has_work.wait_timeout(state, IDLE));
        return Ok(());
    };
    state.backlog.pairings.insert(pairing, Outstanding { played: first, playing: true, failed: None });
    let (roster, bots) =
        (state.roster.clone(), pairing.map(|entry| state.backlog.bots.entry(entry).or_default().clone()));
    drop(state);

    let turn = || {
        let [low, high] = [0, 1].map(|side| loaded(season, engine, pairing[side], &bots[side]));
        let bots = [low?, high?];
        let played = engine.threads().install(|| play(season, engine, &roster, pairing, first, &bots))?;
        season.store(pairing, first, &played)
    };
    // A panic must not leave the pairing taken for good.
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(turn));
    let outcome = outcome.unwrap_or_else(|_| Err(HostFailure("the engine panicked".into()).into()));

    let mut state = locked(&season.state);
    match state.played_in(pairing) {
        played if played >= season.terms.per_pair => state.backlog.pairings.remove(&pairing),
        played => {
            let failed = outcome.is_err().then(Instant::now);
            state.backlog.pairings.insert(pairing, Outstanding { played, playing: false, failed })
        }
    };
    let [low, high] = roster.both(pairing);
    outcome.with_context(|| format!("{} and {} could not be played", low.name, high.name))
}

/// The free pairing that will have burnt the least after one more match, and that match's number.
fn due(state: &State) -> Option<(Pairing, u32)> {
    let price = |entry| u128::from(state.usage.get(&entry).map_or(0, |usage| usage.dearest_match));
    let is_free = |it: &Outstanding| !it.playing && it.failed.is_none_or(|failed| failed.elapsed() > REST);
    let free = state.backlog.pairings().filter(|(_, it)| is_free(it)).map(|(pairing, it)| (pairing, it.played));
    free.min_by_key(|&([low, high], played)| (u128::from(played) + 1) * (price(low) + price(high) + 1))
}

fn loaded(season: &Season, engine: &dyn Engine, entry: u32, place: &Mutex<Option<LoadedBot>>) -> Result<LoadedBot> {
    let mut place = locked(place);
    let bot = place.take().map_or_else(|| load(&Store::open(&season.folder)?, engine, entry), Ok)?;
    Ok(place.insert(bot).clone())
}

pub(crate) fn load(store: &Store, engine: &dyn Engine, entry: u32) -> Result<LoadedBot> {
    let position = roster::position(store.league(), entry).context("the league lacks an entry")?;
    engine.load(&store.program(position)?.program()?)
}

/// `bots` are in the order of the pairing.
fn play(
    season: &Season,
    engine: &dyn Engine,
    roster: &Roster,
    pairing: Pairing,
    first: u32,
    bots: &[LoadedBot; 2],
) -> Result<Vec<Record>, HostFailure> {
    let (began, mut played) = (Instant::now(), Vec::new());
    for number in first..season.terms.per_pair {
        let (slot, mut seated) = (Slot { pairing: roster.positions(pairing), number }, bots.each_ref());
        seated.rotate_left(slot.is_second_leg().into());
        played.push(engine.play(&*season.referee, roster.league.lineup(slot), seated, false)?.0);
        if began.elapsed() > TURN {
            break;
        }
    }
    Ok(played)
}
