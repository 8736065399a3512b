//! Reading a league's folder.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use bout_core::{Difference, Digest, ProgramKind, Runtime};
use bout_league::League;
use rusqlite::Connection;
use tempfile::TempDir;

use crate::{
    Found, Run, Seal, StoreError, Totals, database,
    programs::{self, Stored},
    read_league::{parse_digest, read_league},
    schema,
    seal::StoredSeal,
};

pub struct Store {
    folder: PathBuf,
    db: Mutex<Connection>,
    league: League,
    /// For each entry, its row's id and its kind.
    bots: Vec<(i64, ProgramKind)>,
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
        let (league, bots) = read_league(&db)?;
        Ok(Self { folder: folder.into(), db: Mutex::new(db), league, bots, _copy: None })
    }

    pub(crate) fn reload(&mut self) -> Result<(), StoreError> {
        let read = read_league(&self.db())?;
        (self.league, self.bots) = read;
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

    /// The file of a custom game.
    pub fn game(&self) -> Result<Option<Found>, StoreError> {
        Stored::game(&self.league).map(|game| programs::read(&self.folder, game)).transpose()
    }

    /// The runtime that the league's classic scripts were played on, if it has any.
    pub fn script_runtime(&self) -> Result<Option<Found>, StoreError> {
        let digest = self.script_runtime_digest()?;
        digest.map(|digest| programs::read(&self.folder, Stored::component(digest))).transpose()
    }

    /// The runtimes of the league's module scripts and of its referee, and the folder's copy of each.
    pub fn module_runtimes(&self) -> impl Iterator<Item = Result<(&'static Runtime, Found), StoreError>> {
        let read =
            |runtime: &'static Runtime| Ok((runtime, programs::read(&self.folder, Stored::component(runtime.digest))?));
        self.runtimes().into_iter().map(read)
    }

    /// The files of the league's bots, its game and their runtimes, within its folder.
    pub fn program_files(&self) -> Result<BTreeSet<PathBuf>, StoreError> {
        let runtimes = self.runtimes().into_iter().map(|runtime| runtime.digest).chain(self.script_runtime_digest()?);
        Ok(self.stored_programs().chain(runtimes.map(Stored::component)).map(Stored::file_name).collect())
    }

    fn stored_bot(&self, entry: usize) -> Stored {
        let digest = self.league.entries()[entry].bot.sha256;
        Stored { digest, kind: self.bots[entry].1, runtime: self.league.runtime(entry), is_game: false }
    }

    fn stored_bots(&self) -> impl Iterator<Item = Stored> {
        (0..self.bots.len()).map(|entry| self.stored_bot(entry))
    }

    fn stored_programs(&self) -> impl Iterator<Item = Stored> {
        self.stored_bots().chain(Stored::game(&self.league))
    }

    fn runtimes(&self) -> BTreeSet<&'static Runtime> {
        self.stored_programs().filter_map(|program| program.runtime).collect()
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

    pub fn totals(&self) -> Result<Totals, StoreError> {
        let mut totals = Totals::default();
        self.add_to_totals(&mut totals, self.league.timetable().runs())?;
        Ok(totals)
    }

    /// Adds the stored matches of these runs, which must be the next in schedule order.
    pub fn add_to_totals(&self, totals: &mut Totals, runs: impl Iterator<Item = Run> + Send) -> Result<(), StoreError> {
        self.rows_in(runs).try_for_each(|row| row.map(|row| totals.add(&self.league, &row)))
    }

    pub(crate) fn id(&self, entry: usize) -> i64 {
        self.bots[entry].0
    }

    pub(crate) fn into_db(self) -> Connection {
        self.db.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn db(&self) -> MutexGuard<'_, Connection> {
        self.db.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
