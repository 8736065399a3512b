//! One thread's turn at a season's outstanding matches.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use bout_core::{HostFailure, MAX_SEATS, MatchFailure, MatchRecord, Program};
use bout_league::MatchSlot;
use bout_store::Store;

use crate::{
    Engine, LoadedBot,
    backlog::{Blocked, RETRY},
    locked,
    roster::{self, Pairing, Roster},
    season::{Season, State},
    shares::TURN,
};

/// How long a player with nothing to do waits before it looks whether the season has changed or the ladder stops.
const IDLE: Duration = Duration::from_millis(100);

/// By entry. A failure is kept for a while too, so that each of the entry's pairings does not compile it again.
#[derive(Default)]
pub(crate) struct LoadedBots(BTreeMap<u32, Arc<Mutex<Loading>>>);

type Loading = Option<Result<LoadedBot, (Instant, String)>>;

impl LoadedBots {
    pub fn keep_only(&mut self, needed: &BTreeSet<u32>) {
        self.0.retain(|entry, _| needed.contains(entry));
    }

    pub fn forget_failures(&mut self) {
        self.0.retain(|_, place| !place.try_lock().is_ok_and(|loading| matches!(*loading, Some(Err(_)))));
    }
}

/// Plays one turn of the pairing that is due, or waits a moment for there to be one.
pub(crate) fn take_turn(season: &Season, engine: &dyn Engine) {
    let mut state = locked(&season.state);
    let Some(pairing) = state.shares.next(state.backlog.waiting()).map(Box::<Pairing>::from) else {
        return drop(season.has_work.wait_timeout(state, IDLE));
    };
    state.shares.begin(&pairing, Instant::now());
    let numbers = state.backlog.next_matches(&pairing);
    let places: Vec<_> = pairing.iter().map(|&entry| state.bots.0.entry(entry).or_default().clone()).collect();
    let turn = Turn { season, engine, roster: state.roster.clone(), pairing: &pairing, clock: Mutex::default() };
    drop(state);

    // A panic must not leave the pairing taken for good.
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| turn.run(numbers, &places)));
    let outcome = outcome.unwrap_or_else(|_| Err((Blocked::NextMatch, anyhow!("the engine panicked"))));

    let mut clock = locked(&turn.clock);
    let mut state = locked(&season.state);
    turn.charge(&mut clock, &mut state);
    state.shares.end(&pairing, clock.longest.as_ref().map(|longest| &longest[..]));
    let Err((blocked, error)) = outcome else { return };
    if state.backlog.fail(&pairing, blocked, format!("{error:#}")) {
        drop(state);
        let names = turn.roster.describe(&pairing);
        engine.warn(&match blocked {
            Blocked::NextMatchForGood => format!(
                "a match of {names} is set aside, and nobody loses it: {error:#}\n\
                 The season can't close until one of them is removed with `bout entry remove`"
            ),
            _ => format!(
                "matches of {names} are set aside, and will be tried again: {error:#}. \
                 If a bot is the cause, remove it with `bout entry remove`"
            ),
        });
    }
}

struct Turn<'a> {
    season: &'a Season,
    engine: &'a dyn Engine,
    roster: Arc<Roster>,
    pairing: &'a Pairing,
    clock: Mutex<Clock>,
}

/// The time of each side, in the order of the pairing.
#[derive(Default)]
struct Clock {
    uncharged: [Duration; MAX_SEATS],
    in_match: [Duration; MAX_SEATS],
    /// Over the matches that were finished.
    longest: Option<[Duration; MAX_SEATS]>,
    is_abandoned: bool,
}

impl Turn<'_> {
    fn run(&self, numbers: Range<u32>, places: &[Arc<Mutex<Loading>>]) -> Result<(), (Blocked, anyhow::Error)> {
        let whole_pairing = |error| (Blocked::WholePairing, error);
        let bots = places.iter().enumerate().map(|(side, place)| self.loaded(side, place));
        let bots = bots.collect::<Result<Vec<_>>>().map_err(whole_pairing)?;
        let mut played = Vec::new();
        let ended = self.engine.threads().install(|| self.play(numbers.clone(), &bots, &mut played));
        if !self.season.store(self.pairing, numbers.start, &played).map_err(whole_pairing)? {
            return Ok(());
        }
        match ended {
            Err(MatchFailure::Game(failure)) => {
                let number = numbers.start + played.len() as u32;
                Err((Blocked::NextMatchForGood, anyhow!("in their match {number}, {failure}")))
            }
            Err(MatchFailure::Host(failure)) if !locked(&self.clock).is_abandoned => {
                Err((Blocked::NextMatch, failure.into()))
            }
            _ => Ok(()),
        }
    }

    fn loaded(&self, side: usize, place: &Mutex<Loading>) -> Result<LoadedBot> {
        let mut place = locked(place);
        place.take_if(|loading| loading.as_ref().is_err_and(|(failed, _)| failed.elapsed() >= RETRY));
        let loading = place.get_or_insert_with(|| {
            let began = Instant::now();
            let store = Store::open(&self.season.folder).map_err(anyhow::Error::from);
            let bot = store.and_then(|store| program(&store, self.pairing[side])).and_then(|it| self.engine.load(&it));
            locked(&self.clock).uncharged[side] += began.elapsed();
            bot.map_err(|error| (Instant::now(), format!("{error:#}")))
        });
        let name = &self.roster.entrant(self.pairing[side]).name;
        loading.clone().map_err(|(_, cause)| anyhow!("{name} could not be loaded: {cause}"))
    }

    /// `bots` are in the order of the pairing.
    fn play(&self, numbers: Range<u32>, bots: &[LoadedBot], played: &mut Vec<MatchRecord>) -> Result<(), MatchFailure> {
        let positions = self.roster.positions(self.pairing).expect("the backlog has only pairings of its roster");
        let began = Instant::now();
        locked(&self.season.state).shares.begin(self.pairing, began);
        for number in numbers {
            let slot = MatchSlot { pairing: positions, number };
            let side_in = |seat| (seat + slot.rotation()) % bots.len();
            let pace = |seat, time| self.pace(side_in(seat), time);
            let seated: Vec<_> = (0..bots.len()).map(|seat| &bots[side_in(seat)]).collect();
            let seating = self.roster.league.seating(&slot);
            played.push(self.engine.play_match(&*self.season.game.rulebook, &seating, &seated, &pace)?);

            let mut clock = locked(&self.clock);
            let (own, longest) = (std::mem::take(&mut clock.in_match), clock.longest.unwrap_or_default());
            clock.longest = Some(std::array::from_fn(|side| own[side].max(longest[side])));
            if began.elapsed() > TURN {
                break;
            }
        }
        Ok(())
    }

    fn pace(&self, side: usize, time: Duration) -> Result<(), HostFailure> {
        let mut clock = locked(&self.clock);
        clock.uncharged[side] += time;
        clock.in_match[side] += time;
        if clock.uncharged[side] < TURN {
            return Ok(());
        }
        let mut state = locked(&self.season.state);
        self.charge(&mut clock, &mut state);
        let State { shares, backlog, .. } = &mut *state;
        let waiting = backlog.waiting().map(|(pairing, _)| pairing);
        clock.is_abandoned |= !backlog.has(self.pairing) || shares.must_give_way(self.pairing, waiting, Instant::now());
        if clock.is_abandoned { Err(HostFailure("the match was abandoned".into())) } else { Ok(()) }
    }

    fn charge(&self, clock: &mut Clock, state: &mut State) {
        state.shares.charge(self.pairing, &std::mem::take(&mut clock.uncharged), &clock.in_match, Instant::now());
    }
}

pub(crate) fn program(store: &Store, entry: u32) -> Result<Program> {
    let position = roster::position(store.league(), entry).context("an entry is missing from the league")?;
    Ok(store.program(position)?.program()?)
}
