//! Writing a league's folder: by one process at a time, and whole after a kill at any moment.

use std::{
    fs::{self, File, TryLockError},
    ops::Deref,
    path::Path,
};

use bout_core::{Program, ProgramKind};
use bout_league::{League, Tally};
use rusqlite::{Connection, OpenFlags, params};
use serde_json::json;

use crate::{Seal, Store, StoreError, StoredMatch, matches, programs, schema, store};

pub(crate) const LOCK: &str = ".lock";

/// A [`Store`] that may also be written.
pub struct Writer {
    store: Store,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

impl Writer {
    /// Begins a league in a folder, or goes on with the one there if `league` is that one with the same or more bots.
    ///
    /// `programs` has the bytes of each entry that is new. `script_runtime` is kept if any of them is a script.
    pub fn open(
        folder: &Path,
        league: &League,
        programs: &[Program],
        script_runtime: &[u8],
    ) -> Result<Self, StoreError> {
        let lock = lock(folder)?;
        let mut db = store::connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        if schema::is_blank(&db)? {
            // Large pages hold a baseball match without spilling. A blank file has nothing that a power cut could lose.
            db.execute_batch("PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL")?;
            begin(&mut db, league)?;
        }
        let store = Store::load(folder, db)?;
        check_continues(store.league(), league)?;
        // With a write-ahead log, a commit survives a kill without waiting for the disk, and readers never block it.
        store.db().execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        let mut writer = Self { store, _lock: lock };
        writer.extend(league, programs, script_runtime)?;
        Ok(writer)
    }

    /// Adds the entries of `league` that the folder lacks. Slots of the league as it was mean nothing afterwards.
    pub fn extend(&mut self, league: &League, programs: &[Program], script_runtime: &[u8]) -> Result<(), StoreError> {
        check_continues(self.league(), league)?;
        // Files first, so that no row ever names a bot that is not there.
        programs.iter().try_for_each(|program| programs::write(self.folder(), program))?;
        let has_scripts = programs.iter().any(|program| program.kind == ProgramKind::Script);
        let runtime = has_scripts.then(|| Program::new(ProgramKind::Component, script_runtime));
        runtime.iter().try_for_each(|runtime| programs::write(self.folder(), runtime))?;

        let mut db = self.db();
        let transaction = db.transaction()?;
        for entry in league.entries().iter().filter(|entry| self.league().position(&entry.bot.name).is_none()) {
            let bot = &entry.bot;
            let program = programs.iter().find(|program| program.digest() == bot.sha256);
            let kind =
                program.ok_or_else(|| StoreError::Refused(format!("the bytes of {:?} are missing", bot.name)))?.kind;
            transaction.execute(
                "INSERT INTO bots (name, sha256, kind, salt, limits, arrival, replaces) VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![
                    bot.name,
                    bot.sha256.to_string(),
                    json!(kind).as_str(),
                    entry.salt,
                    json!(bot.limits).to_string(),
                    entry.arrival.as_ref().map(|arrival| arrival.number),
                    entry.arrival.as_ref().and_then(|arrival| arrival.replaces.as_ref()),
                ],
            )?;
            transaction.execute(
                "UPDATE league SET seal = NULL, script_runtime = coalesce(script_runtime, ?)",
                [runtime.as_ref().map(|runtime| runtime.digest().to_string())],
            )?;
        }
        transaction.commit()?;
        drop(db);
        self.store.reload()
    }

    /// Stores all of the batch or none of it.
    pub fn insert(&self, batch: &[StoredMatch]) -> Result<(), StoreError> {
        let mut db = self.db();
        let transaction = db.transaction()?;
        let mut insert = transaction.prepare_cached(matches::INSERT)?;
        batch.iter().try_for_each(|stored| stored.insert(&mut insert, self.ids(stored.slot.pairing)).map(drop))?;
        drop(insert);
        Ok(transaction.commit()?)
    }

    /// Seals the league if `tally` covers its whole schedule, and leaves one database file that can be copied anywhere.
    pub fn finish(self, tally: &Tally) -> Result<Store, StoreError> {
        // An old seal stays, so that running a league again can't hide a change to it.
        if tally.matches == self.league().schedule().matches() {
            let seal = json!(Seal::new(self.league(), tally)).to_string();
            self.db().execute("UPDATE league SET seal = ? WHERE seal IS NULL", [seal])?;
        }
        // This fails while someone reads the league, and then the log simply stays beside it.
        self.db().busy_timeout(std::time::Duration::ZERO)?;
        match self.db().execute_batch("PRAGMA journal_mode = DELETE").map_err(StoreError::from) {
            Ok(()) | Err(StoreError::Refused(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(self.store)
    }
}

impl Deref for Writer {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

pub(crate) fn lock(folder: &Path) -> Result<File, StoreError> {
    let failed = |error| StoreError::io(folder, &error);
    if folder.is_file() {
        return Err(StoreError::Refused("it is a file, and a league is a folder; choose another --out".into()));
    }
    fs::create_dir_all(folder).map_err(failed)?;
    let lock = File::options().create(true).append(true).open(folder.join(LOCK)).map_err(failed)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            Err(StoreError::Refused("another bout is writing this league; wait for it, or choose another --out".into()))
        }
        Err(TryLockError::Error(error)) => Err(failed(error)),
    }
}

fn begin(db: &mut Connection, league: &League) -> Result<(), StoreError> {
    let settings = &league.settings;
    let (rules, limits) = (settings.rules.to_string(), json!(settings.limits).to_string());
    let shard = league.shard().map(String::from);
    let transaction = db.transaction()?;
    schema::create(&transaction)?;
    transaction.execute(
        "INSERT INTO league (id, game, rules, seed, per_pair, limits, meter, shard) VALUES (1, ?, ?, ?, ?, ?, ?, ?)",
        params![settings.game, rules, settings.seed, settings.per_pair, limits, settings.meter, shard],
    )?;
    Ok(transaction.commit()?)
}

fn check_continues(stored: &League, wanted: &League) -> Result<(), StoreError> {
    match wanted.conflict_with(stored) {
        Some(conflict) => Err(StoreError::Refused(format!(
            "it holds another league: {conflict}. Nothing was changed. \
             Choose another --out, or go on with that league by --resume"
        ))),
        None => Ok(()),
    }
}
