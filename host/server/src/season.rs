//! One season in memory: its entries, the results so far and what is left to play, in step with its league folder.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Condvar, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use bout_core::{Digest, HostFailure, Record, Referee, Seat, Usage};
use bout_league::{MatchResult, PairTally, Settings, Slot, Summary, Tally};
use bout_season::{SeasonFile, download};
use bout_store::{Store, StoredMatch, Writer};
use ed25519_dalek::SigningKey;

use crate::{
    Engine, Records, Terms,
    backlog::Backlog,
    locked,
    players::LoadedBots,
    records::{SeasonRow, random},
    roster::{self, Entrant, Pairing, Roster},
    shares::Shares,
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
    /// None until the season is closed: this is the only way from a season to its seed.
    pub closing: Option<SeasonFile>,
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
    pub shares: Shares,
    pub bots: LoadedBots,
    results: Results,
}

#[derive(Default)]
struct Results {
    usage: BTreeMap<u32, Usage>,
    pairings: BTreeMap<Pairing, PairTally>,
    played: u64,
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
        let (folder, roster) = (records.season_folder(row.number), roster_of(records, &row)?);
        let unfit =
            || format!("{} does not match ladder.db; move it away, and its matches are played again", folder.display());
        Writer::recover(&folder).with_context(unfit)?;
        let stored = Store::open(&folder).map_or(0, |store| store.league().arrivals().len()).min(roster.entrants.len());
        let first =
            |count: usize| roster::league(&row.settings, &roster.entrants[..count.max(stored)], &roster.removals);
        let mut writer = Writer::open(&folder, &first(0), &[], engine.script_runtime()).with_context(unfit)?;
        // One at a time, since all the bots together may not fit in memory.
        for (count, entrant) in (1..).zip(&roster.entrants) {
            writer.extend(&first(count), &[records.program(entrant)?], engine.script_runtime())?;
        }
        let season = Self::new(records.terms(&row), row.settings, roster, &writer, engine)?;
        *locked(&season.writer) = Some(writer);
        Ok(season)
    }

    /// It is shown only if it is what the ladder signed.
    pub fn closed(records: &Mutex<Records>, number: u32, engine: &dyn Engine) -> Result<Self> {
        let records = locked(records);
        let row = records.season(number)?;
        let (terms, roster) = (records.terms(&row), roster_of(&records, &row)?);
        let (folder, key) = (records.season_folder(number), records.key.clone());
        drop(records);
        let read = || {
            let stored = download::restore(&folder)?;
            let store = Store::open(&folder)?;
            let hash = store.checked_totals()?.tally.hash();
            let is_as_signed = stored == season_file(&terms, &row.settings, &roster, hash, &key);
            ensure!(is_as_signed && store.seal()?.is_some(), "it is not the season that was signed");
            Ok(Self { closing: Some(stored), ..Self::new(terms, row.settings, roster, &store, engine)? })
        };
        read().with_context(|| format!("{} (without this folder, the download is used)", folder.display()))
    }

    fn new(terms: Terms, settings: Settings, roster: Roster, store: &Store, engine: &dyn Engine) -> Result<Self> {
        ensure!(*store.league() == roster.league, "{} does not match ladder.db", store.folder().display());
        let mut backlog = Backlog::default();
        for (positions, numbers) in store.missing()? {
            backlog.add(roster.pairing(positions), numbers);
        }
        let mut shares = Shares::new(engine.jobs(), Instant::now());
        shares.add_entrants(&roster.entrants);
        let results = Results::read(store, &roster)?;
        let state = State { roster: Arc::new(roster), backlog, shares, bots: LoadedBots::default(), results };
        Ok(Self {
            commitment: terms.commitment(),
            terms,
            referee: engine.referee(&settings)?,
            folder: store.folder().into(),
            settings,
            closing: None,
            writer: Mutex::new(None),
            state: Mutex::new(state),
            has_work: Condvar::new(),
            view: Mutex::new(None),
        })
    }

    pub fn roster(&self) -> Arc<Roster> {
        locked(&self.state).roster.clone()
    }

    /// The settings for one trial. Its seed is new and secret, so that a bot can't tell a trial from the season.
    pub fn trial_settings(&self) -> Result<Settings, HostFailure> {
        Ok(Settings { seed: hex::encode(random()?), ..self.settings.clone() })
    }

    pub fn download(&self) -> PathBuf {
        download::beside(&self.folder)
    }

    /// Takes in the entries and removals that the records have gained.
    pub fn catch_up(&self, records: &Records, engine: &dyn Engine) -> Result<()> {
        let (number, known) = (self.terms.season, self.roster());
        let newcomers = records.entrants(number, known.entrants.len())?;
        if newcomers.is_empty() && records.removal_count(number)? == known.removals.len() {
            return Ok(());
        }
        let programs = newcomers.iter().map(|entrant| records.program(entrant)).collect::<Result<Vec<_>>>()?;
        let entrants = [known.entrants.clone(), newcomers].concat();
        let roster = Roster::new(&self.settings, entrants, records.removals(&records.season(number)?)?);

        let mut place = locked(&self.writer);
        let writer = match &mut *place {
            Some(writer) => writer,
            None => place.insert(self.reopen(&roster)?),
        };
        writer.extend(&roster.league, &programs, engine.script_runtime())?;
        let has_removals = roster.removals != known.removals;
        let results = has_removals.then(|| Results::read(writer, &roster)).transpose()?;

        let mut state = locked(&self.state);
        if let Some(results) = results {
            state.results = results;
        }
        for removal in &roster.removals {
            state.backlog.cancel(removal.entry);
        }
        for &positions in roster.league.schedule().pairings() {
            let pairing = roster.pairing(positions);
            if pairing.iter().any(|&entry| entry as usize > known.entrants.len()) {
                state.backlog.add(pairing, 0..self.terms.per_pair);
            }
        }
        state.shares.add_entrants(&roster.entrants);
        state.roster = Arc::new(roster);
        self.has_work.notify_all();
        Ok(())
    }

    /// Stores a pairing's next matches, which are numbered from `first`, unless one of its entries was removed.
    pub fn store(&self, pairing: Pairing, first: u32, played: &[Record]) -> Result<()> {
        let writer = locked(&self.writer);
        let roster = self.roster();
        let Some(positions) = roster.positions(pairing) else { return Ok(()) };
        let writer = writer.as_ref().context("the season is sealed")?;
        ensure!(writer.league().removed() == roster.league.removed(), "a removal is not taken in yet");
        let slots = || (first..).map(|number| Slot { pairing: positions, number }).zip(played);
        writer.insert(&slots().map(|(slot, record)| StoredMatch::new(slot, record)).collect::<Vec<_>>())?;
        let mut state = locked(&self.state);
        slots().for_each(|(slot, record)| state.results.add(&roster, slot, record));
        state.backlog.advance(pairing, played.len() as u32);
        Ok(())
    }

    /// Seals a season that has nothing left to play, and writes its download. It can be done again.
    pub fn seal(&self, records: &Records) -> Result<()> {
        let roster = self.roster();
        let writer = locked(&self.writer).take().map_or_else(|| self.reopen(&roster), Ok)?;
        let tally = writer.finish_checked()?.tally;
        ensure!(tally.matches == roster.league.schedule().matches(), "{} lacks matches", self.folder.display());
        let file = season_file(&self.terms, &self.settings, &roster, tally.hash(), &records.key);
        download::write(&self.folder, &file)
    }

    /// After a seal that did not end the season, as on a full disk.
    fn reopen(&self, roster: &Roster) -> Result<Writer> {
        Ok(Writer::open(&self.folder, &roster.league, &[], &[])?)
    }

    /// A new entry shows at once, and a new result within a moment.
    pub fn view(&self) -> Arc<View> {
        let mut cached = locked(&self.view);
        let state = locked(&self.state);
        let (roster, played) = (state.roster.clone(), state.results.played);
        if let Some((made, view)) = &*cached
            && Arc::ptr_eq(&view.roster, &roster)
            && (view.summary.matches == played || (made.elapsed() < VIEW_LIFE && !state.backlog.is_empty()))
        {
            return view.clone();
        }
        let (mut tally, usage) = (Tally::default(), state.results.usage.clone());
        tally.matches = played;
        let pairings = state.results.pairings.iter();
        tally.pairings.extend(pairings.filter_map(|(&pairing, it)| Some((roster.positions(pairing)?, it.clone()))));
        drop(state);
        let view = Arc::new(View { summary: Summary::new(&roster.league, &tally), roster, usage });
        *cached = Some((Instant::now(), view.clone()));
        view
    }
}

fn season_file(terms: &Terms, settings: &Settings, roster: &Roster, hash: Digest, key: &SigningKey) -> SeasonFile {
    SeasonFile::new(terms, &settings.seed, roster.entrants.last().map(Entrant::link), &roster.removals, hash, key)
}

fn roster_of(records: &Records, row: &SeasonRow) -> Result<Roster> {
    Ok(Roster::new(&row.settings, records.entrants(row.number, 0)?, records.removals(row)?))
}

impl State {
    /// Unloads the bots that have no matches left and can get no more.
    pub fn unload_retired(&mut self) {
        let busy = self.backlog.pairings().flat_map(|(pairing, _)| pairing);
        self.bots.keep_only(&self.roster.current().map(|entrant| entrant.number).chain(busy).collect());
    }
}

impl Results {
    fn read(store: &Store, roster: &Roster) -> Result<Self> {
        let mut results = Self::default();
        for stored in store.matches() {
            let stored = stored?;
            results.add(roster, stored.slot, &stored.record()?);
        }
        Ok(results)
    }

    fn add(&mut self, roster: &Roster, slot: Slot, record: &Record) {
        self.played += 1;
        self.pairings.entry(roster.pairing(slot.pairing)).or_default().add(slot, &MatchResult::from(record));
        for (seat, entry) in Seat::BOTH.into_iter().zip(roster.pairing(slot.seated())) {
            self.usage.entry(entry).or_default().add(record, seat, &roster.league.settings.limits);
        }
    }
}
