//! One season in memory: its entries, the results so far and what is left to play, in step with its league folder.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Condvar, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use bout_core::{Digest, HostFailure, MatchRecord, Usage};
use bout_league::{LeagueSummary, MatchSlot};
use bout_season::{SeasonFile, download};
use bout_store::{MatchRow, Store, Writer, awaits_finalists};
use ed25519_dalek::SigningKey;

use crate::{
    Engine, Playground, Records, SeasonGame, SeasonSetup, SeasonTerms,
    backlog::Backlog,
    locked,
    players::LoadedBots,
    playground::made_once,
    records::{SeasonRow, random},
    results::Results,
    roster::{self, Entrant, Pairing, Roster},
    shares::Shares,
};

/// While matches are being played, the standings are worked out again no more often than this.
const VIEW_LIFE: Duration = Duration::from_millis(250);

pub(crate) struct Season {
    pub terms: SeasonTerms,
    pub commitment: Digest,
    pub game: SeasonGame,
    pub folder: PathBuf,
    /// With the secret seed.
    pub setup: SeasonSetup,
    /// None until the season is closed. Pages may take the seed only from here.
    pub closing: Option<SeasonFile>,
    /// None once the season is sealed. Lock it before `state`.
    writer: Mutex<Option<Writer>>,
    pub state: Mutex<State>,
    /// Wakes the players.
    pub has_work: Condvar,
    view: Mutex<Option<(Instant, Arc<View>)>>,
    playground: Mutex<Option<Arc<Playground>>>,
}

pub(crate) struct State {
    pub roster: Arc<Roster>,
    pub backlog: Backlog,
    pub shares: Shares,
    pub bots: LoadedBots,
    pub results: Results,
}

/// A season at one moment, for pages. Its summary has no true hash.
pub(crate) struct View {
    pub roster: Arc<Roster>,
    pub summary: LeagueSummary,
    pub usage: BTreeMap<u32, Usage>,
}

impl Season {
    /// The open season. Whatever its folder lacks of the records is put there.
    pub fn open(records: &Records, row: SeasonRow, engine: &dyn Engine) -> Result<Self> {
        let (folder, setup) = (records.season_folder(row.number), records.setup(&row)?);
        let (game, roster) = (engine.game(&setup)?, roster_of(records, &row, &setup)?);
        let unfit =
            || format!("{} does not match ladder.db; move it away, and its matches are played again", folder.display());
        Writer::recover(&folder).with_context(unfit)?;
        let stored = Store::open(&folder).map_or(0, |store| store.league().arrivals().len()).min(roster.entrants.len());
        let first = roster::league(&setup, &roster.entrants[..stored], &roster.removals);
        let mut writer =
            Writer::open(&folder, &first, game.program.as_slice(), engine.script_runtime()).with_context(unfit)?;
        let programs = roster.entrants.iter().map(|entrant| records.program(entrant));
        writer.extend_from(&roster.league, programs, engine.script_runtime())?;
        let season = Self::new(records.terms(&row), setup, game, roster, &writer, engine)?;
        *locked(&season.writer) = Some(writer);
        Ok(season)
    }

    /// It is shown only if it is what the ladder signed.
    pub fn closed(records: &Mutex<Records>, number: u32, engine: &dyn Engine) -> Result<Self> {
        let records = locked(records);
        let row = records.season(number)?;
        let (terms, setup) = (records.terms(&row), records.setup(&row)?);
        let roster = roster_of(&records, &row, &setup)?;
        let (folder, key) = (records.season_folder(number), records.key.clone());
        drop(records);
        let game = engine.game(&setup)?;
        let read = || {
            let stored = download::restore(&folder)?;
            let store = Store::open(&folder)?;
            let hash = store.checked_totals()?.tally.hash();
            let is_as_signed = stored == season_file(&terms, &setup, &roster, hash, &key);
            ensure!(is_as_signed && store.seal()?.is_some(), "it is not the season that was signed");
            Ok(Self { closing: Some(stored), ..Self::new(terms, setup, game, roster, &store, engine)? })
        };
        read().with_context(|| format!("{} (without this folder, the download is used)", folder.display()))
    }

    fn new(
        terms: SeasonTerms,
        setup: SeasonSetup,
        game: SeasonGame,
        roster: Roster,
        store: &Store,
        engine: &dyn Engine,
    ) -> Result<Self> {
        let (roster, backlog, results) = read(store, roster)?;
        let mut shares = Shares::new(engine.jobs(), Instant::now());
        shares.add_entrants(&roster.entrants);
        let state = State { roster: Arc::new(roster), backlog, shares, bots: LoadedBots::default(), results };
        Ok(Self {
            commitment: terms.commitment(),
            terms,
            game,
            folder: store.folder().into(),
            setup,
            closing: None,
            writer: Mutex::new(None),
            state: Mutex::new(state),
            has_work: Condvar::new(),
            view: Mutex::new(None),
            playground: Mutex::new(None),
        })
    }

    pub fn roster(&self) -> Arc<Roster> {
        locked(&self.state).roster.clone()
    }

    pub fn is_custom(&self) -> bool {
        self.terms.layout.game_sha256.is_some()
    }

    /// For one trial. Its seed is new and secret, so that a bot can't tell a trial from the season.
    pub fn trial_setup(&self) -> Result<SeasonSetup, HostFailure> {
        let mut setup = self.setup.clone();
        setup.settings.seed = hex::encode(random()?);
        Ok(setup)
    }

    pub fn playground(&self, engine: &dyn Engine) -> Result<Arc<Playground>> {
        made_once(&self.playground, || engine.playground(&self.setup).map(Arc::new))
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
        let entrants = [known.entrants.clone(), newcomers].concat();
        let roster = Roster::new(&self.setup, entrants, records.removals(&records.season(number)?)?);
        let newcomers = &roster.entrants[known.entrants.len()..];

        let mut place = locked(&self.writer);
        let writer = self.writer_in(&mut place, &known)?;
        let programs = newcomers.iter().map(|entrant| records.program(entrant));
        writer.extend_from(&roster.league, programs, engine.script_runtime())?;
        if roster.removals != known.removals {
            return self.read_again(writer, roster);
        }
        let positions = newcomers.iter().filter_map(|entrant| roster.position(entrant.number));
        let added: Vec<_> = positions.flat_map(|position| roster.league.pairings_added_by(position)).collect();
        let mut state = locked(&self.state);
        added.iter().for_each(|pairing| state.backlog.add(&roster.numbers(pairing), 0..self.terms.per_pair));
        self.take_roster(&mut state, roster);
        Ok(())
    }

    /// Chooses the finalists if they are due, which is when the season is closing and has nothing else left to play.
    pub fn begin_finals(&self) -> Result<()> {
        let mut place = locked(&self.writer);
        let roster = self.roster();
        if !awaits_finalists(&roster.league) || !locked(&self.state).backlog.is_empty() {
            return Ok(());
        }
        let writer = self.writer_in(&mut place, &roster)?;
        // From the stored matches in schedule order, exactly as `verify` will choose them.
        let finalists = bout_league::finalists(writer.league(), &writer.totals()?.tally);
        writer.set_finalists(finalists)?;
        self.read_again(writer, Roster::clone(&roster))
    }

    /// After a change that does more than add pairings.
    fn read_again(&self, writer: &Writer, roster: Roster) -> Result<()> {
        let (roster, backlog, results) = read(writer, roster)?;
        let mut state = locked(&self.state);
        state.backlog.renew(backlog);
        state.results = results;
        self.take_roster(&mut state, roster);
        Ok(())
    }

    fn take_roster(&self, state: &mut State, roster: Roster) {
        state.shares.add_entrants(&roster.entrants);
        state.roster = Arc::new(roster);
        self.has_work.notify_all();
    }

    /// Stores a pairing's next matches, which are numbered from `first`. False if a removal has made them needless.
    pub fn store(&self, pairing: &Pairing, first: u32, played: &[MatchRecord]) -> Result<bool> {
        let writer = locked(&self.writer);
        let state = locked(&self.state);
        let (roster, due) = (state.roster.clone(), state.backlog.next_matches(pairing));
        drop(state);
        let are_due = due.start == first && due.len() >= played.len().max(1);
        let Some(positions) = roster.positions(pairing).filter(|_| are_due) else { return Ok(false) };
        let writer = writer.as_ref().context("the season is sealed")?;
        ensure!(writer.league().removed() == roster.league.removed(), "a removal is not taken in yet");
        let slots = || (first..).map(|number| MatchSlot { pairing: positions, number }).zip(played);
        writer
            .insert_rows(&Vec::from_iter(slots().map(|(slot, record)| MatchRow::new(&roster.league, slot, record))))?;
        let mut state = locked(&self.state);
        slots().for_each(|(slot, record)| state.results.add(&roster, &slot, record));
        state.backlog.advance(pairing, played.len() as u32);
        Ok(true)
    }

    /// Seals a season that has nothing left to play, and writes its download. It can be done again.
    pub fn seal(&self, records: &Records) -> Result<()> {
        let roster = self.roster();
        let writer = locked(&self.writer).take().map_or_else(|| self.reopen(&roster), Ok)?;
        let tally = writer.finish_checked()?.tally;
        let is_whole = tally.matches == roster.league.timetable().matches() && !awaits_finalists(&roster.league);
        ensure!(is_whole, "{} lacks matches", self.folder.display());
        let file = season_file(&self.terms, &self.setup, &roster, tally.hash(), &records.key);
        download::write(&self.folder, &file)
    }

    fn writer_in<'a>(&self, place: &'a mut Option<Writer>, roster: &Roster) -> Result<&'a mut Writer> {
        let writer = place.take().map_or_else(|| self.reopen(roster), Ok)?;
        Ok(place.insert(writer))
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
        let (tally, usage) = (state.results.tally(&roster), state.results.usage.clone());
        drop(state);
        let view = Arc::new(View { summary: LeagueSummary::new(&roster.league, &tally), roster, usage });
        *cached = Some((Instant::now(), view.clone()));
        view
    }
}

/// The roster with the store's finalists, and what the store has left to play and has played.
fn read(store: &Store, mut roster: Roster) -> Result<(Roster, Backlog, Results)> {
    let is_same = store.league().without_finalists() == roster.league.without_finalists();
    ensure!(is_same, "{} does not match ladder.db", store.folder().display());
    roster.league = store.league().clone();
    let mut backlog = Backlog::default();
    for gap in store.gaps() {
        let (positions, numbers) = gap?;
        backlog.add(&roster.numbers(&positions), numbers);
    }
    let results = Results::read(store, &roster)?;
    Ok((roster, backlog, results))
}

fn season_file(
    terms: &SeasonTerms,
    setup: &SeasonSetup,
    roster: &Roster,
    hash: Digest,
    key: &SigningKey,
) -> SeasonFile {
    SeasonFile::new(terms, &setup.settings.seed, roster.entrants.last().map(Entrant::link), &roster.removals, hash, key)
}

fn roster_of(records: &Records, row: &SeasonRow, setup: &SeasonSetup) -> Result<Roster> {
    Ok(Roster::new(setup, records.entrants(row.number, 0)?, records.removals(row)?))
}

impl State {
    /// Unloads the bots that have no matches left and can get no more.
    pub fn unload_retired(&mut self) {
        let busy = self.backlog.pairings().flat_map(|(pairing, _)| pairing).copied();
        self.bots.keep_only(&self.roster.current().map(|entrant| entrant.number).chain(busy).collect());
    }
}
