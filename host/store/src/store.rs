//! Reading a league's folder.

use std::{
    collections::BTreeMap,
    iter,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bout_core::{Contestant, Digest, Limits, ProgramKind};
use bout_league::{Arrival, Entry, League, Settings, Slot, Tally, check_name};
use rusqlite::{Connection, OpenFlags, params};

use crate::{Found, Seal, StoreError, StoredMatch, matches, programs, schema};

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
}

impl Store {
    /// Opens a league to read. It stays as it is now, whatever a writer adds meanwhile.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        if !Self::is_league(folder) {
            let cause = if folder.exists() { "it holds no league" } else { "there is no such folder" };
            return Err(StoreError::Refused(format!("{cause}; give the folder that `bout league --out` wrote")));
        }
        let db = connect(folder, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        db.execute_batch("BEGIN")?;
        Self::load(folder, db)
    }

    pub fn is_league(folder: &Path) -> bool {
        folder.join(schema::DATABASE).is_file()
    }

    pub(crate) fn load(folder: &Path, db: Connection) -> Result<Self, StoreError> {
        schema::check(&db)?;
        let (league, rows) = read_league(&db)?;
        Ok(Self { folder: folder.into(), db: Mutex::new(db), league, rows })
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
        programs::read(&self.folder, self.league.entries()[entry].bot.sha256, self.rows[entry].1)
    }

    /// The runtime that the league's scripts were played on, if it has any.
    pub fn script_runtime(&self) -> Result<Option<Found>, StoreError> {
        let digest: Option<String> = self.db().query_row("SELECT script_runtime FROM league", [], |row| row.get(0))?;
        if digest.is_some() != self.rows.iter().any(|&(_, kind)| kind == ProgramKind::Script) {
            return Err(StoreError::Damaged("it names a script runtime without scripts, or the reverse".into()));
        }
        digest.map(|digest| programs::read(&self.folder, parse_digest(&digest)?, ProgramKind::Component)).transpose()
    }

    /// None while the league is unfinished.
    pub fn seal(&self) -> Result<Option<Seal>, StoreError> {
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
        let mut tally = Tally::default();
        self.matches().try_for_each(|stored| stored.map(|stored| tally.add(stored.slot, &stored.result)))?;
        Ok(tally)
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

    pub(crate) fn db(&self) -> MutexGuard<'_, Connection> {
        self.db.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn connect(folder: &Path, flags: OpenFlags) -> Result<Connection, StoreError> {
    // Absolute, because SQLite takes a path that begins with `file:` for an address.
    let path = std::path::absolute(folder.join(schema::DATABASE)).map_err(|error| StoreError::io(folder, &error))?;
    let db = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(Duration::from_secs(5))?;
    db.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = OFF")?;
    Ok(db)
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
        let replaces = row.get(7)?;
        let arrival = row.get::<_, Option<u32>>(6)?.map(|number| Arrival { number, replaces });
        if let Some((twin, _)) = bots.insert(text(1)?, (Entry { bot, salt: text(4)?, arrival }, (row.get(0)?, kind))) {
            return Err(StoreError::Damaged(format!("two bots are named {:?}", twin.bot.name)));
        }
    }
    let (entries, rows) = bots.into_values().unzip();
    let shard: Option<String> = db.query_row("SELECT shard FROM league", [], |row| row.get(0))?;
    let shard = shard.map(|shard| shard.parse().map_err(StoreError::Damaged)).transpose()?;
    Ok((League::new(settings, entries).with_shard(shard), rows))
}

fn parse_digest(text: &str) -> Result<Digest, StoreError> {
    text.parse().map_err(StoreError::Damaged)
}

fn parse_limits(json: &str) -> Result<Limits, StoreError> {
    let limits: Limits = serde_json::from_str(json)?;
    limits.check().map(|()| limits).map_err(StoreError::Damaged)
}
