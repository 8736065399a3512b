//! Reading a league's folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use bout_core::{Contestant, Difference, Digest, Limits, ProgramKind, Runtime};
use bout_league::{Arrival, Entry, League, Removed, Settings, Slot, Tally, check_name};
use rusqlite::{Connection, params};
use tempfile::TempDir;

use crate::{
    Found, Schema, Seal, StoreError, StoredMatch, Totals, database, matches,
    programs::{self, Stored},
    schema,
    seal::StoredSeal,
};

/// Rows read at a time, so that a league of any size is read in little memory.
const PAGE: usize = 256;

/// A pairing, and a run of its match numbers.
pub type Gap = ([usize; 2], Range<u32>);

pub struct Store {
    folder: PathBuf,
    db: Mutex<Connection>,
    league: League,
    /// For each entry, its row's id and its kind.
    rows: Vec<(i64, ProgramKind)>,
    /// After `db`, so that the database is closed before its folder goes.
    _copy: Option<TempDir>,
}

impl Store {
    /// Opens a league to read. It stays as it is now, whatever a writer adds meanwhile.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        if !Self::is_league(folder) {
            let cause = if folder.exists() { "it contains no league" } else { "there is no such folder" };
            return Err(StoreError::Refused(format!("{cause}; give the folder that `bout league --out` wrote")));
        }
        let (db, copy) = database::open_to_read(folder)?;
        Ok(Self { _copy: copy, ..Self::load(folder, db)? })
    }

    pub fn is_league(folder: &Path) -> bool {
        folder.join(database::FILE).is_file()
    }

    pub(crate) fn load(folder: &Path, db: Connection) -> Result<Self, StoreError> {
        schema::check(&db)?;
        let (league, rows) = read_league(&db)?;
        Ok(Self { folder: folder.into(), db: Mutex::new(db), league, rows, _copy: None })
    }

    pub(crate) fn reload(&mut self) -> Result<(), StoreError> {
        let read = read_league(&self.db())?;
        (self.league, self.rows) = read;
        Ok(())
    }

    /// For one of many leagues that are open at once, and read in order.
    pub fn cache_little(&self) -> Result<(), StoreError> {
        Ok(self.db().execute_batch("PRAGMA cache_size = 8")?)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn league(&self) -> &League {
        &self.league
    }

    pub fn program(&self, entry: usize) -> Result<Found, StoreError> {
        programs::read(&self.folder, self.stored_bot(entry))
    }

    /// The runtime that the league's classic scripts were played on, if it has any.
    pub fn script_runtime(&self) -> Result<Option<Found>, StoreError> {
        let digest = self.script_runtime_digest()?;
        digest.map(|digest| programs::read(&self.folder, Stored::component(digest))).transpose()
    }

    /// The runtimes of the league's module scripts, and the folder's copy of each.
    pub fn module_runtimes(&self) -> impl Iterator<Item = Result<(&'static Runtime, Found), StoreError>> {
        let read =
            |runtime: &'static Runtime| Ok((runtime, programs::read(&self.folder, Stored::component(runtime.digest))?));
        self.runtimes().into_iter().map(read)
    }

    /// The files of the league's bots and their runtimes, within its folder.
    pub fn program_files(&self) -> Result<BTreeSet<PathBuf>, StoreError> {
        let runtimes = self.runtimes().into_iter().map(|runtime| runtime.digest).chain(self.script_runtime_digest()?);
        Ok(self.stored_bots().chain(runtimes.map(Stored::component)).map(Stored::file_name).collect())
    }

    fn stored_bot(&self, entry: usize) -> Stored {
        let digest = self.league.entries()[entry].bot.sha256;
        Stored { digest, kind: self.rows[entry].1, runtime: self.league.runtime(entry) }
    }

    fn stored_bots(&self) -> impl Iterator<Item = Stored> {
        (0..self.rows.len()).map(|entry| self.stored_bot(entry))
    }

    fn runtimes(&self) -> BTreeSet<&'static Runtime> {
        self.stored_bots().filter_map(|bot| bot.runtime).collect()
    }

    fn script_runtime_digest(&self) -> Result<Option<Digest>, StoreError> {
        let digest: Option<String> = self.db().query_row("SELECT script_runtime FROM league", [], |row| row.get(0))?;
        if digest.is_some() != self.stored_bots().any(|bot| bot.kind == ProgramKind::Script && bot.runtime.is_none()) {
            return Err(StoreError::Damaged("it names a script runtime without scripts, or the reverse".into()));
        }
        digest.as_deref().map(parse_digest).transpose()
    }

    /// None while the league is unfinished.
    pub fn seal(&self) -> Result<Option<Seal>, StoreError> {
        Ok(self.stored_seal()?.map(|stored| stored.seal))
    }

    /// How the league differs from its seal, if it has one. `every_row` goes beyond the totals of the matches.
    pub fn seal_difference(&self, totals: &Totals, every_row: bool) -> Result<Option<Difference>, StoreError> {
        Ok(self.stored_seal()?.and_then(|seal| seal.difference(&self.league, totals, every_row)))
    }

    /// The totals, for anything that will show them: an error unless a sealed league is what was sealed.
    pub fn checked_totals(&self) -> Result<Totals, StoreError> {
        self.check_structure()?;
        let totals = self.totals()?;
        self.check_seal(&totals).map(|()| totals)
    }

    pub(crate) fn check_seal(&self, totals: &Totals) -> Result<(), StoreError> {
        let Some(seal) = self.stored_seal()? else { return Ok(()) };
        let difference = seal.difference(&self.league, totals, true).map(|it| format!("{}: {}", it.at, it.what));
        match difference.or_else(|| self.league.arrival_problems().into_iter().next()) {
            Some(what) => {
                Err(StoreError::Damaged(format!("{what}; `bout verify` says where, or get the folder again")))
            }
            None => Ok(()),
        }
    }

    /// In a crafted file a search can find other rows than a scan does, and a scan need never end.
    pub fn check_structure(&self) -> Result<(), StoreError> {
        match self.db().query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
            answer if answer == "ok" => Ok(()),
            problem => Err(StoreError::Damaged(problem.replace('\n', " "))),
        }
    }

    fn stored_seal(&self) -> Result<Option<StoredSeal>, StoreError> {
        let seal: Option<String> = self.db().query_row("SELECT seal FROM league", [], |row| row.get(0))?;
        Ok(seal.map(|seal| serde_json::from_str(&seal)).transpose()?)
    }

    /// Every row, whether the schedule has a place for it or not.
    pub fn row_count(&self) -> Result<u64, StoreError> {
        Ok(self.db().query_row("SELECT count(*) FROM matches", [], |row| row.get(0))?)
    }

    pub fn get(&self, slot: Slot) -> Result<Option<StoredMatch>, StoreError> {
        Ok(self.page(slot.pairing, slot.number..slot.number + 1)?.pop())
    }

    /// The stored matches, in schedule order.
    pub fn matches(&self) -> impl Iterator<Item = Result<StoredMatch, StoreError>> + Send + '_ {
        self.league.schedule().into_runs().flat_map(|(pairing, numbers)| self.run(pairing, numbers))
    }

    pub fn matches_of(&self, pairing: [usize; 2]) -> impl Iterator<Item = Result<StoredMatch, StoreError>> + Send + '_ {
        self.run(pairing, 0..self.league.settings.per_pair)
    }

    fn run(
        &self,
        pairing: [usize; 2],
        numbers: Range<u32>,
    ) -> impl Iterator<Item = Result<StoredMatch, StoreError>> + Send + '_ {
        let mut next = (!numbers.is_empty()).then_some(numbers.start);
        let pages = iter::from_fn(move || {
            let page = self.page(pairing, next?..numbers.end);
            let full = page.as_ref().ok().filter(|page| page.len() == PAGE);
            next = full.and_then(|page| page.last()).map(|last| last.slot.number + 1);
            Some(page)
        });
        pages.flat_map(|page| {
            let (rows, error) = page.map_or_else(|error| (Vec::new(), Some(error)), |rows| (rows, None));
            rows.into_iter().map(Ok).chain(error.map(Err))
        })
    }

    pub fn tally(&self) -> Result<Tally, StoreError> {
        Ok(self.totals()?.tally)
    }

    pub fn totals(&self) -> Result<Totals, StoreError> {
        let mut totals = Totals::default();
        self.matches().try_for_each(|stored| stored.map(|stored| totals.add(&stored)))?;
        Ok(totals)
    }

    /// The matches of the schedule that are not stored, in schedule order.
    pub fn missing(&self) -> Result<Vec<Gap>, StoreError> {
        let db = self.db();
        let mut numbers = db.prepare_cached(
            "SELECT number FROM matches WHERE low = ? AND high = ? AND number >= ? AND number < ? ORDER BY number",
        )?;
        let mut missing = Vec::new();
        for (pairing, Range { start, end }) in self.league.schedule().into_runs() {
            let ([low, high], mut next) = (self.ids(pairing), start);
            for number in numbers.query_map(params![low, high, start, end], |row| row.get(0))?.chain([Ok(end)]) {
                let number: u32 = number?;
                if number > next {
                    missing.push((pairing, next..number));
                }
                next = number.saturating_add(1);
            }
        }
        Ok(missing)
    }

    fn page(&self, pairing: [usize; 2], numbers: Range<u32>) -> Result<Vec<StoredMatch>, StoreError> {
        let (db, [low, high]) = (self.db(), self.ids(pairing));
        let mut select = db.prepare_cached(matches::SELECT)?;
        let rows = select.query_and_then(params![low, high, numbers.start, numbers.end], |row| {
            StoredMatch::from_row(pairing, row).map_err(|error| match (error, row.get(0)) {
                (StoreError::Damaged(cause), Ok(number)) => {
                    let index = self.league.schedule().index(Slot { pairing, number }).unwrap_or_default();
                    StoreError::Damaged(format!("match {index}: {cause}"))
                }
                (error, _) => error,
            })
        })?;
        rows.take(PAGE).collect()
    }

    pub(crate) fn ids(&self, pairing: [usize; 2]) -> [i64; 2] {
        pairing.map(|entry| self.rows[entry].0)
    }

    pub(crate) fn into_db(self) -> Connection {
        self.db.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn db(&self) -> MutexGuard<'_, Connection> {
        self.db.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn read_league(db: &Connection) -> Result<(League, Vec<(i64, ProgramKind)>), StoreError> {
    let select = "SELECT game, rules, seed, per_pair, limits, meter FROM league";
    let settings = db.query_row_and_then(select, [], |row| {
        Ok::<_, StoreError>(Settings {
            game: row.get(0)?,
            rules: serde_json::from_str(&row.get::<_, String>(1)?)?,
            seed: row.get(2)?,
            per_pair: row.get(3)?,
            limits: parse_limits(&row.get::<_, String>(4)?)?,
            meter: row.get(5)?,
        })
    })?;

    let mut bots = BTreeMap::new();
    let mut select = db.prepare("SELECT id, name, sha256, kind, salt, limits, arrival, replaces FROM bots")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let text = |column| row.get::<_, String>(column);
        let bot = Contestant { name: text(1)?, sha256: parse_digest(&text(2)?)?, limits: parse_limits(&text(5)?)? };
        check_name(&bot.name).map_err(StoreError::Damaged)?;
        let kind = serde_json::from_value(text(3)?.into())?;
        let arrival = match (row.get(6)?, row.get(7)?) {
            (Some(number), replaces) => Some(Arrival { number, replaces }),
            (None, None) => None,
            (None, Some(_)) => {
                return Err(StoreError::Damaged(format!("{:?} replaces a bot, but has no entry number", bot.name)));
            }
        };
        if let Some((twin, _)) = bots.insert(text(1)?, (Entry { bot, salt: text(4)?, arrival }, (row.get(0)?, kind))) {
            return Err(StoreError::Damaged(format!("two bots are named {:?}", twin.bot.name)));
        }
    }
    let removed = read_removed(db)?;
    if let Some(twin) = removed.iter().find(|removed| bots.contains_key(&removed.name)) {
        return Err(StoreError::Damaged(format!("{:?} is removed, but still plays", twin.name)));
    }
    let runtimes = read_runtimes(db)?;
    if let Some(name) = runtimes.keys().find(|name| !matches!(bots.get(*name), Some((_, (_, ProgramKind::Script))))) {
        return Err(StoreError::Damaged(format!("{name:?} has a runtime, but is not one of its scripts")));
    }
    let (entries, rows) = bots.into_values().unzip();
    let shard: Option<String> = db.query_row("SELECT shard FROM league", [], |row| row.get(0))?;
    let shard = shard.map(|shard| shard.parse().map_err(StoreError::Damaged)).transpose()?;
    let league = League::new(settings, entries).with_removed(removed).with_shard(shard);
    Ok((league.with_runtimes(|_, name| runtimes.get(name).copied()), rows))
}

fn read_runtimes(db: &Connection) -> Result<BTreeMap<String, &'static Runtime>, StoreError> {
    if Schema::format(db)? < 2 {
        return Ok(BTreeMap::new());
    }
    let mut select = db.prepare("SELECT bot, sha256 FROM runtimes")?;
    let runtimes = select.query_and_then([], |row| {
        let runtime = Runtime::find(parse_digest(&row.get::<_, String>(1)?)?).map_err(StoreError::Refused)?;
        Ok((row.get(0)?, runtime))
    })?;
    runtimes.collect()
}

fn read_removed(db: &Connection) -> Result<Vec<Removed>, StoreError> {
    if Schema::format(db)? < 2 {
        return Ok(Vec::new());
    }
    let mut select = db.prepare("SELECT entry, name, sha256, reason FROM removals")?;
    let mut rows = select.query([])?;
    let mut removed: Vec<Removed> = Vec::new();
    while let Some(row) = rows.next()? {
        let sha256 = parse_digest(&row.get::<_, String>(2)?)?;
        let next = Removed { entry: row.get(0)?, name: row.get(1)?, sha256, reason: row.get(3)? };
        if removed.last().is_some_and(|last| last.entry >= next.entry) {
            return Err(StoreError::Damaged("its removals are out of order".into()));
        }
        removed.push(next);
    }
    Ok(removed)
}

fn parse_digest(text: &str) -> Result<Digest, StoreError> {
    text.parse().map_err(StoreError::Damaged)
}

fn parse_limits(json: &str) -> Result<Limits, StoreError> {
    let limits: Limits = serde_json::from_str(json)?;
    limits.check().map(|()| limits).map_err(StoreError::Damaged)
}
