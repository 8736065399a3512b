//! Writing a league's folder: by one process at a time, and whole after a kill at any moment.

use std::{fs, ops::Deref, path::Path};

use bout_core::Program;
use bout_files::FolderLock;
use bout_league::{League, Tally};
use rusqlite::Connection;
use serde_json::json;

use crate::{
    MatchRow, Store, StoreError, Totals, database,
    matches::Table,
    programs::{self, Shelf},
    read_league::with_checked_finalists,
    schema,
    seal::StoredSeal,
    write_league::{Written, begin, update, write_finalists},
};

/// A [`Store`] that may also be written.
pub struct Writer {
    store: Store,
    shelf: Shelf,
    _lock: FolderLock,
}

impl Writer {
    /// Begins a league in a folder, or goes on with the one there if `league` is that one with the same or more bots.
    ///
    /// `programs` has the bytes of each entry that is new, and of a custom game if the league is new. `script_runtime`
    /// is kept if any of them is a classic script. Finalists are the folder's own: see [`Self::set_finalists`].
    pub fn open(
        folder: &Path,
        league: &League,
        programs: &[Program],
        script_runtime: &[u8],
    ) -> Result<Self, StoreError> {
        let lock = lock(folder)?;
        let mut db = database::open_to_write(folder)?;
        let (mut shelf, is_new) = (Shelf::default(), schema::is_blank(&db)?);
        if is_new {
            // Large pages hold a baseball match without spilling. A blank file has nothing that a power cut could lose.
            db.execute_batch("PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL")?;
            programs::protect_from_git(folder)?;
            let written =
                Written::new::<StoreError>(folder, programs.iter().cloned().map(Ok), script_runtime, &mut shelf)?;
            // With its bots at once, so that `--resume` never finds a league without them.
            let transaction = db.transaction()?;
            begin(&transaction, league, &written)?;
            transaction.commit()?;
        }
        let store = Store::load(folder, db)?;
        check_continues(store.league(), league)?;
        // With a write-ahead log, a commit survives a kill without waiting for the disk, and readers never block it.
        store.db().execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        let mut writer = Self { store, shelf, _lock: lock };
        if !is_new {
            writer.extend(league, programs, script_runtime)?;
        }
        Ok(writer)
    }

    /// Makes a league that a kill left half written readable again. It does nothing to any other folder.
    pub fn recover(folder: &Path) -> Result<(), StoreError> {
        if Store::is_league(folder) && database::has_journal(folder) {
            let _lock = lock(folder)?;
            database::open_to_write(folder)?;
        }
        Ok(())
    }

    /// Adds the entries and removals of `league` that the folder lacks. Earlier slots mean nothing afterwards.
    /// If there are any, the finalists and the matches of the finals are dropped.
    pub fn extend(&mut self, league: &League, programs: &[Program], script_runtime: &[u8]) -> Result<(), StoreError> {
        self.extend_from(league, programs.iter().cloned().map(Ok), script_runtime)
    }

    /// As [`Self::extend`], with only one program in memory at a time.
    pub fn extend_from<E: From<StoreError>>(
        &mut self,
        league: &League,
        programs: impl IntoIterator<Item = Result<Program, E>>,
        script_runtime: &[u8],
    ) -> Result<(), E> {
        check_continues(self.league(), league)?;
        let changes = league.difference_from(self.league()).is_some();
        // The old seal is about to go, and a new one would vouch for whatever was changed under it.
        if changes && self.seal()?.is_some() {
            self.checked_totals()?;
        }
        let written = Written::new(self.store.folder(), programs, script_runtime, &mut self.shelf)?;
        if changes {
            self.change(|db, stored| update(db, stored, league, &written))?;
        }
        Ok(())
    }

    /// Records who plays the finals, whose matches then join the schedule. Finalists that it has already must be these.
    pub fn set_finalists(&mut self, finalists: Vec<usize>) -> Result<(), StoreError> {
        let wanted = with_checked_finalists(self.league().clone(), finalists).map_err(StoreError::Refused)?;
        match self.league().finalists() {
            None => self.change(|db, _| write_finalists(db, &wanted)),
            stored if stored == wanted.finalists() => Ok(()),
            Some(_) => Err(StoreError::Damaged(
                "its finalists are not those of its first stage; `bout verify` says where, or get the folder again"
                    .into(),
            )),
        }
    }

    fn change(&mut self, write: impl FnOnce(&Connection, &League) -> Result<(), StoreError>) -> Result<(), StoreError> {
        let mut db = self.db();
        let transaction = db.transaction()?;
        write(&transaction, self.league())?;
        transaction.commit()?;
        drop(db);
        self.store.reload()
    }

    /// Stores all of the batch or none of it.
    pub fn insert_rows(&self, batch: &[MatchRow]) -> Result<(), StoreError> {
        let table = Table::of(self.league());
        if batch.iter().any(|row| row.table != table) {
            return Err(StoreError::Refused("a match of another game can't be stored in it".into()));
        }
        let mut db = self.db();
        let transaction = db.transaction()?;
        let mut insert = transaction.prepare_cached(table.sql().insert)?;
        for rows in batch.chunk_by(|a, b| a.slot.pairing == b.slot.pairing) {
            self.bind_pairing(&mut insert, &rows[0].slot.pairing)?;
            rows.iter().try_for_each(|row| row.insert(&mut insert))?;
        }
        drop(insert);
        Ok(transaction.commit()?)
    }

    /// Seals the league if all of it is played, and leaves one database file that can be copied anywhere.
    /// It fails if the matches are not what an earlier seal says.
    pub fn finish_checked(self) -> Result<Totals, StoreError> {
        let totals = self.totals()?;
        self.finish_with(&totals).map(|()| totals)
    }

    /// As [`Self::finish_checked`], for a caller that has added up every stored match.
    pub fn finish_with(self, totals: &Totals) -> Result<(), StoreError> {
        let checked = self.check_seal(totals);
        if self.is_complete(&totals.tally) {
            self.write_seal(totals)?;
        }
        self.close()?;
        checked
    }

    pub(crate) fn is_complete(&self, tally: &Tally) -> bool {
        tally.matches == self.league().timetable().matches() && !awaits_finalists(self.league())
    }

    /// An old seal stays, so that running a league again can't hide a change to it.
    pub(crate) fn write_seal(&self, totals: &Totals) -> Result<(), StoreError> {
        let seal = json!(StoredSeal::new(self.league(), totals)).to_string();
        Ok(self.db().execute("UPDATE league SET seal = ? WHERE seal IS NULL", [seal]).map(drop)?)
    }

    pub(crate) fn close(self) -> Result<Store, StoreError> {
        if database::leave_wal_mode(&self.db())? {
            return Ok(self.store);
        }
        let folder = self.folder().to_owned();
        database::replace_with_copy(&folder, self.store.into_db())?;
        Store::open(&folder)
    }
}

impl Deref for Writer {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

/// Whether the league has finals whose players are not chosen yet. A shard has only the first stage.
pub fn awaits_finalists(league: &League) -> bool {
    league.layout().finals.is_some() && league.shard().is_none() && league.finalists().is_none()
}

pub(crate) fn lock(folder: &Path) -> Result<FolderLock, StoreError> {
    let failed = |error| StoreError::io(folder, &error);
    if folder.is_file() {
        return Err(StoreError::Refused("it is a file, and a league is a folder; choose another --out".into()));
    }
    fs::create_dir_all(folder).map_err(failed)?;
    let lock =
        FolderLock::try_acquire(folder).map_err(|error| StoreError::io(&folder.join(FolderLock::FILE), &error))?;
    lock.ok_or_else(|| {
        StoreError::Refused("another bout is writing this league; wait for it, or choose another --out".into())
    })
}

fn check_continues(stored: &League, wanted: &League) -> Result<(), StoreError> {
    match wanted.conflict_with(stored) {
        Some(conflict) => Err(StoreError::Refused(format!(
            "it contains another league: {conflict}. Nothing was changed. \
             Choose another --out, or continue that league with --resume"
        ))),
        None => Ok(()),
    }
}
