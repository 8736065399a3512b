//! A ladder at work: it holds its folder's lock, plays the open season, and closes it when the records say so.

use std::{
    collections::BTreeMap,
    fs,
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, bail, ensure};
use bout_core::{Digest, HostFailure, Preimage, Program};
use bout_files::FolderLock;
use bout_league::{League, Settings, team_and_version};
use bout_season::SeasonFile;
use bout_store::StoreError;
use ed25519_dalek::SigningKey;

use crate::{
    Engine, Receipt, Records, SeasonSetup, SeasonTerms,
    backlog::RETRY,
    closing::Stall,
    locked, players,
    records::SeasonRow,
    roster::{self, Entrant},
    season::Season,
    tokens::TokenHash,
};

/// How often the records are read for what another process has asked.
pub(crate) const POLL: Duration = Duration::from_millis(100);
/// How long the keeper waits after a failure.
const REST: Duration = Duration::from_secs(5);
/// How long a stop waits for the matches in play. Any that are cut off are played at the next start.
const GRACE: Duration = Duration::from_secs(3);

pub struct Ladder {
    pub(crate) engine: Arc<dyn Engine>,
    /// Lock it before `open`. While it is held, `open` is the records' last season.
    pub(crate) records: Mutex<Records>,
    open: Mutex<Arc<Season>>,
    closed: Mutex<BTreeMap<u32, Arc<Season>>>,
    key: SigningKey,
    closing: AtomicBool,
    stopping: AtomicBool,
    _lock: FolderLock,
}

impl Ladder {
    /// Opens a season if none is open. One that no team has entered yet is drawn afresh if it is not as wanted.
    ///
    /// The seed of `wanted` is ignored, since the ladder draws its own. `house` has the house bots by name.
    pub fn open_with(
        records: Records,
        wanted: &SeasonSetup,
        house: &[(String, Program)],
        engine: Arc<dyn Engine>,
    ) -> Result<Self> {
        let Some(lock) = try_lock(records.folder())? else {
            bail!("another bout is serving {}; stop it first, or choose another --data", records.folder().display());
        };
        if let Some((name, _)) = house.iter().find(|(name, _)| team_and_version(name).is_some()) {
            bail!("{name:?} looks like a team's entry; give that house bot another name with NAME=BOT");
        }
        let transaction = records.transaction()?;
        let season = match records.last_season()? {
            None => records.open_season(1, wanted, house)?,
            Some(season) => conform(&records, season, wanted, house, &*engine)?,
        };
        let league = roster::league(wanted, &records.entrants(season.number, 0)?, &records.removals(&season)?);
        league.check().map_err(Error::msg)?;
        transaction.commit()?;
        Self::new(records, season, engine, lock)
    }

    pub(crate) fn new(records: Records, season: SeasonRow, engine: Arc<dyn Engine>, lock: FolderLock) -> Result<Self> {
        let (number, meter, own) = (season.number, &season.settings.meter, engine.meter());
        ensure!(
            meter == own,
            "season {number} has meter {meter}, and this release has {own}; close it with the release that opened it"
        );
        Ok(Self {
            closing: season.closing.into(),
            open: Mutex::new(Arc::new(Season::open(&records, season, &*engine)?)),
            engine,
            key: records.key.clone(),
            records: Mutex::new(records),
            closed: Mutex::default(),
            stopping: false.into(),
            _lock: lock,
        })
    }

    /// Of the open season.
    pub fn season_terms(&self) -> SeasonTerms {
        self.open_season().terms.clone()
    }

    pub(crate) fn open_season(&self) -> Arc<Season> {
        locked(&self.open).clone()
    }

    pub(crate) fn season(&self, number: u32) -> Result<Option<Arc<Season>>> {
        let open = self.open_season();
        if !(1..open.terms.season).contains(&number) {
            return Ok(Some(open).filter(|open| open.terms.season == number));
        }
        let mut closed = locked(&self.closed);
        let known = closed.get(&number).cloned();
        let season = known.map_or_else(|| Season::closed(&self.records, number, &*self.engine).map(Arc::new), Ok)?;
        closed.insert(number, season.clone());
        Ok(Some(season))
    }

    /// None until the season is closed, which it may have been since `season` was looked up.
    pub(crate) fn closing_of(&self, season: &Season) -> Result<Option<SeasonFile>> {
        Ok(self.season(season.terms.season)?.and_then(|season| season.closing.clone()))
    }

    /// Whether the open season takes no more entries.
    pub(crate) fn is_closing(&self) -> bool {
        self.closing.load(Ordering::Relaxed)
    }

    pub(crate) fn receipt(&self, season: &Season, entrant: &Entrant) -> Receipt {
        Receipt::new(&season.terms, entrant.link(), &self.key)
    }

    /// None unless the token works.
    pub(crate) fn team_with(&self, token: Option<TokenHash>) -> Result<Option<String>> {
        token.map_or(Ok(None), |token| locked(&self.records).team_of(token))
    }

    /// For signing sessions. It follows from the ladder's key, so a session outlasts a restart.
    pub(crate) fn session_secret(&self) -> Digest {
        Preimage::new("bout sessions").digest(Digest(self.key.to_bytes())).finish()
    }

    /// Starts the players and the keeper on threads of their own. The keeper goes on after a failure.
    pub(crate) fn start(self: &Arc<Self>, failed: impl Fn(Error) + Clone + Send + 'static) -> Result<Running> {
        let mut running = Running { ladder: self.clone(), threads: Vec::new() };
        for number in 0..=self.engine.jobs() {
            let (ladder, failed) = (self.clone(), failed.clone());
            let work = move || {
                let mut stall = Stall::default();
                while !ladder.stopping.load(Ordering::Relaxed) {
                    if number > 0 {
                        players::take_turn(&ladder.open_season(), &*ladder.engine);
                    } else {
                        thread::park_timeout(ladder.keep(&mut stall).map_err(&failed).map_or(REST, |()| POLL));
                    }
                }
            };
            let thread = thread::Builder::new().name(format!("ladder-{number}")).spawn(work);
            running.threads.push(thread.map_err(|error| HostFailure(format!("no thread could be started: {error}")))?);
        }
        Ok(running)
    }

    /// Brings the open season in step with the records, and when it is closing and all is played, begins its finals or ends it.
    fn keep(&self, stall: &mut Stall) -> Result<()> {
        let records = locked(&self.records);
        let season = self.open_season();
        let mut last = records.last_season()?.context("ladder.db has lost its seasons")?;
        let mut ending = None;
        if last.number == season.terms.season {
            self.closing.store(last.closing, Ordering::Relaxed);
            season.catch_up(&records, &*self.engine)?;
            let mut state = locked(&season.state);
            state.unload_retired();
            state.backlog.retry(RETRY);
            if last.closing && state.backlog.is_stalled() {
                return stall.report(records.folder(), &mut state);
            }
            if !last.closing || !state.backlog.is_empty() {
                return Ok(());
            }
            drop(state);
            // From here no other process can remove an entry, so none is reported as removed and then published.
            let transaction = records.transaction()?;
            season.catch_up(&records, &*self.engine)?;
            season.begin_finals()?;
            if !locked(&season.state).backlog.is_empty() {
                return Ok(());
            }
            season.seal(&records)?;
            ending = Some(transaction);
        }
        // Whoever learns from the records that the season is closed must find it so on the pages too.
        let mut open = locked(&self.open);
        if let Some(transaction) = ending {
            last = records.open_season(last.number + 1, &season.setup, &records.house_bots()?)?;
            transaction.commit()?;
        }
        *open = Arc::new(Season::open(&records, last, &*self.engine)?);
        self.closing.store(false, Ordering::Relaxed);
        Ok(())
    }
}

/// The ladder's threads, which stop when this is dropped.
pub(crate) struct Running {
    ladder: Arc<Ladder>,
    threads: Vec<thread::JoinHandle<()>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.ladder.stopping.store(true, Ordering::Relaxed);
        self.ladder.open_season().has_work.notify_all();
        self.threads.iter().for_each(|thread| thread.thread().unpark());
        let asked = Instant::now();
        while asked.elapsed() < GRACE && !self.threads.iter().all(thread::JoinHandle::is_finished) {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// The open season if it is as wanted, or else one in its place if no team holds a receipt for it.
fn conform(
    records: &Records,
    season: SeasonRow,
    wanted: &SeasonSetup,
    house: &[(String, Program)],
    engine: &dyn Engine,
) -> Result<SeasonRow> {
    let number = season.number;
    let stored = League::new(season.settings.clone(), Vec::new()).with_layout(season.layout);
    let settings = Settings { seed: season.settings.seed.clone(), ..wanted.settings.clone() };
    let identify = |house: &[(String, Program)]| -> BTreeMap<_, _> {
        house.iter().map(|(name, program)| (name.clone(), program.digest())).collect()
    };
    let other_house = identify(&records.house_bots()?) != identify(house);
    let conflict = League::new(settings, Vec::new()).with_layout(wanted.layout).conflict_with(&stored);
    let Some(conflict) = conflict.or(other_house.then(|| "it has other house bots".into())) else {
        // The game's digest does not cover its README, so that can be corrected at any time.
        return records.keep_layout(number, wanted).map(|()| season);
    };
    if season.closing || records.entrants(number, 0)?.iter().any(|entrant| entrant.team().is_some()) {
        bail!(
            "season {number} has started, and {conflict}. Nothing was changed. \
             Serve it as it is, or close it first with `bout season close`"
        );
    }
    let folder = records.season_folder(number);
    if folder.exists() {
        fs::remove_dir_all(&folder).map_err(|error| StoreError::io(&folder, &error))?;
    }
    engine
        .warn(&format!("no team had entered season {number}, and {conflict}; it starts again, with a new commitment"));
    records.open_season(number, wanted, house)
}

/// None if another process has the folder.
pub(crate) fn try_lock(folder: &Path) -> Result<Option<FolderLock>, StoreError> {
    FolderLock::try_acquire(folder).map_err(|error| StoreError::io(folder, &error))
}
