//! One season in memory: its entries, the results so far and what is left to play, in step with its league folder.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Condvar, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use bout_core::{Digest, Fuel, Record, Referee, Seat};
use bout_league::{MatchResult, PairTally, Settings, Slot, Summary, Tally};
use bout_store::{Store, StoredMatch, Writer};

use crate::{
    Closing, Engine, Records, Terms, download, locked,
    players::Backlog,
    records::SeasonRow,
    roster::{self, Entrant, Pairing, Roster},
};

/// While matches are being played, the standings are worked out again no more often than this.
const VIEW_LIFE: Duration = Duration::from_millis(250);

pub(crate) struct Season {
    pub terms: Terms,
    pub commitment: Digest,
    pub referee: Arc<dyn Referee>,
    pub folder: PathBuf,
    /// With the secret seed.
    settings: Settings,
    /// None once the season is sealed. Lock it before `state`.
    writer: Mutex<Option<Writer>>,
    pub state: Mutex<State>,
    /// Wakes the players.
    pub has_work: Condvar,
    view: Mutex<Option<(Instant, Arc<View>)>>,
}

pub(crate) struct State {
    pub roster: Arc<Roster>,
    pub backlog: Backlog,
    pub usage: BTreeMap<u32, Usage>,
    results: BTreeMap<Pairing, PairTally>,
    played: u64,
}

/// What an entry has burnt. A call that faulted is charged its whole allowance, so it counts only in `dearest_match`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    calls: u64,
    total: u128,
    pub most: Fuel,
    pub most_to_start: Fuel,
    pub dearest_match: Fuel,
    pub faults: u64,
}

/// A season at one moment, for pages. Its summary has no true hash.
pub(crate) struct View {
    pub roster: Arc<Roster>,
    pub summary: Summary,
    pub usage: BTreeMap<u32, Usage>,
}

impl Season {
    /// The open season. Whatever its folder lacks of the records is put there.
    pub fn open(records: &Records, row: SeasonRow, engine: &dyn Engine) -> Result<Self> {
        let (folder, entrants) = (records.season_folder(row.number), records.entrants(row.number, 0)?);
        let stored = Store::open(&folder).map_or(0, |store| store.league().entries().len()).min(entrants.len());
        let first = |count: usize| roster::league(&row.settings, &entrants[..count.max(stored)]);
        let mut writer = Writer::open(&folder, &first(0), &[], engine.script_runtime()).with_context(|| {
            format!("{} does not fit ladder.db; move it away, and its matches are played again", folder.display())
        })?;
        for (count, entrant) in (1..).zip(&entrants) {
            writer.extend(&first(count), &[records.program(entrant)?], engine.script_runtime())?;
        }
        let season = Self::new(records.terms(&row), row.settings, entrants, &writer, engine)?;
        *locked(&season.writer) = Some(writer);
        Ok(season)
    }

    pub fn closed(records: &Mutex<Records>, number: u32, engine: &dyn Engine) -> Result<Self> {
        let records = locked(records);
        let (row, entrants) = (records.season(number)?, records.entrants(number, 0)?);
        let (terms, folder) = (records.terms(&row), records.season_folder(number));
        drop(records);
        let store = Store::open(&folder).with_context(|| folder.display().to_string())?;
        Self::new(terms, row.settings, entrants, &store, engine)
    }

    fn new(
        terms: Terms,
        settings: Settings,
        entrants: Vec<Entrant>,
        store: &Store,
        engine: &dyn Engine,
    ) -> Result<Self> {
        let roster = Arc::new(Roster::new(&settings, entrants));
        anyhow::ensure!(*store.league() == roster.league, "{} does not fit ladder.db", store.folder().display());
        let (backlog, usage, results) = Default::default();
        let mut state = State { roster: roster.clone(), backlog, usage, results, played: 0 };
        for stored in store.matches() {
            let stored = stored?;
            state.add(roster.pairing(stored.slot.pairing), stored.slot, &stored.record()?);
        }
        state.fill_backlog();
        Ok(Self {
            commitment: terms.commitment(),
            terms,
            referee: engine.referee(&settings)?,
            folder: store.folder().into(),
            settings,
            writer: Mutex::new(None),
            state: Mutex::new(state),
            has_work: Condvar::new(),
            view: Mutex::new(None),
        })
    }

    pub fn roster(&self) -> Arc<Roster> {
        locked(&self.state).roster.clone()
    }

    /// The settings that a stranger's bot may be tried under, which are without the seed.
    pub fn trial_settings(&self) -> Settings {
        Settings { seed: "0".into(), ..self.settings.clone() }
    }

    pub fn download(&self) -> PathBuf {
        download::beside(&self.folder)
    }

    /// Takes in the entries that the records have gained.
    pub fn catch_up(&self, records: &Records, engine: &dyn Engine) -> Result<()> {
        let mut entrants = records.entrants(self.terms.season, self.roster().entrants.len())?;
        if entrants.is_empty() {
            return Ok(());
        }
        let programs = entrants.iter().map(|entrant| records.program(entrant)).collect::<Result<Vec<_>>>()?;
        entrants.splice(..0, self.roster().entrants.iter().cloned());
        let roster = Roster::new(&self.settings, entrants);
        let mut writer = locked(&self.writer);
        writer.as_mut().context("the season is sealed")?.extend(&roster.league, &programs, engine.script_runtime())?;
        let mut state = locked(&self.state);
        state.roster = Arc::new(roster);
        state.fill_backlog();
        self.has_work.notify_all();
        Ok(())
    }

    /// Stores a pairing's matches, which are numbered from `first`.
    pub fn store(&self, pairing: Pairing, first: u32, played: &[Record]) -> Result<()> {
        let writer = locked(&self.writer);
        let positions = self.roster().positions(pairing);
        let slots = || (first..).map(|number| Slot { pairing: positions, number }).zip(played);
        let batch: Vec<_> = slots().map(|(slot, record)| StoredMatch::new(slot, record)).collect();
        writer.as_ref().context("the season is sealed")?.insert(&batch)?;
        let mut state = locked(&self.state);
        slots().for_each(|(slot, record)| state.add(pairing, slot, record));
        Ok(())
    }

    /// Seals a season that has nothing left to play, and writes its download. It can be done again.
    pub fn seal(&self, records: &Records) -> Result<()> {
        let writer = locked(&self.writer).take();
        let tally = match writer {
            Some(writer) => writer.tally().and_then(|tally| writer.finish(&tally).map(|_| tally)),
            None => Store::open(&self.folder).and_then(|store| store.tally()),
        }?;
        let roster = self.roster();
        let is_whole =
            tally.matches == roster.league.schedule().matches() && Store::open(&self.folder)?.seal()?.is_some();
        anyhow::ensure!(is_whole, "{} could not be sealed; start bout again", self.folder.display());
        let closing = Closing::new(&self.terms, &self.settings.seed, &roster.entrants, tally.hash(), &records.key);
        download::write(&self.folder, &closing)
    }

    /// A new entry shows at once, and a new result within a moment.
    pub fn view(&self) -> Arc<View> {
        let mut cached = locked(&self.view);
        let state = locked(&self.state);
        let (roster, played) = (state.roster.clone(), state.played);
        if let Some((made, view)) = &*cached
            && Arc::ptr_eq(&view.roster, &roster)
            && (view.summary.matches == played || (made.elapsed() < VIEW_LIFE && !state.backlog.is_empty()))
        {
            return view.clone();
        }
        let (mut tally, usage) = (Tally::default(), state.usage.clone());
        tally.matches = played;
        tally.pairings.extend(state.results.iter().map(|(&pairing, it)| (roster.positions(pairing), it.clone())));
        drop(state);
        let view = Arc::new(View { summary: Summary::new(&roster.league, &tally), roster, usage });
        *cached = Some((Instant::now(), view.clone()));
        view
    }
}

impl State {
    /// A pairing's matches are stored in order, so this is also the number of its next one.
    pub fn played_in(&self, pairing: Pairing) -> u32 {
        self.results.get(&pairing).map_or(0, |results| (results.won + results.drawn + results.lost) as u32)
    }

    fn fill_backlog(&mut self) {
        for &positions in self.roster.league.schedule().pairings() {
            let pairing = self.roster.pairing(positions);
            let played = self.played_in(pairing);
            if played < self.roster.league.settings.per_pair {
                self.backlog.add(pairing, played);
            }
        }
    }

    fn add(&mut self, pairing: Pairing, slot: Slot, record: &Record) {
        self.played += 1;
        self.results.entry(pairing).or_default().add(slot, &MatchResult::from(record));
        for (seat, entry) in Seat::BOTH.into_iter().zip(self.roster.pairing(slot.seated())) {
            self.usage.entry(entry).or_default().add(record, seat);
        }
    }
}

impl Usage {
    fn add(&mut self, record: &Record, seat: Seat) {
        let starts = record.starts[seat.index()].iter().copied();
        self.most_to_start = starts.clone().fold(self.most_to_start, Fuel::max);
        let whole = starts.chain(record.calls(seat).map(|call| call.fuel)).fold(0, Fuel::saturating_add);
        self.dearest_match = self.dearest_match.max(whole);
        for call in record.calls(seat) {
            if call.fault().is_some() {
                self.faults += 1;
            } else {
                self.calls += 1;
                self.total += u128::from(call.fuel);
                self.most = self.most.max(call.fuel);
            }
        }
    }

    pub fn mean(&self) -> Fuel {
        (self.total / u128::from(self.calls.max(1))) as Fuel
    }
}
