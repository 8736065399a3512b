//! Writing a league's folder: by one process at a time, and whole after a kill at any moment.

use std::{collections::BTreeSet, fs, ops::Deref, path::Path};

use bout_core::{Digest, Program, ProgramKind};
use bout_files::FolderLock;
use bout_league::{League, Tally};
use rusqlite::{Connection, params};
use serde_json::json;

use crate::{Store, StoreError, StoredMatch, Totals, database, matches, programs, schema, seal::StoredSeal};

/// A [`Store`] that may also be written.
pub struct Writer {
    store: Store,
    whole_runtimes: BTreeSet<Digest>,
    _lock: FolderLock,
}

impl Writer {
    /// Begins a league in a folder, or goes on with the one there if `league` is that one with the same or more bots.
    ///
    /// `programs` has the bytes of each entry that is new. `script_runtime` is kept if any of them is a classic script.
    pub fn open(
        folder: &Path,
        league: &League,
        programs: &[Program],
        script_runtime: &[u8],
    ) -> Result<Self, StoreError> {
        let lock = lock(folder)?;
        let mut db = database::open_to_write(folder)?;
        let mut whole_runtimes = BTreeSet::new();
        if schema::is_blank(&db)? {
            // Large pages hold a baseball match without spilling. A blank file has nothing that a power cut could lose.
            db.execute_batch("PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL")?;
            programs::protect_from_git(folder)?;
            let runtime = write_programs(folder, programs, script_runtime, &mut whole_runtimes)?;
            // With its bots at once, so that `--resume` never finds a league without them.
            let transaction = db.transaction()?;
            begin(&transaction, league)?;
            update(&transaction, &League::new(league.settings.clone(), Vec::new()), league, programs, runtime)?;
            transaction.commit()?;
        }
        let store = Store::load(folder, db)?;
        check_continues(store.league(), league)?;
        // With a write-ahead log, a commit survives a kill without waiting for the disk, and readers never block it.
        store.db().execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        let mut writer = Self { store, whole_runtimes, _lock: lock };
        writer.extend(league, programs, script_runtime)?;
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
    pub fn extend(&mut self, league: &League, programs: &[Program], script_runtime: &[u8]) -> Result<(), StoreError> {
        check_continues(self.league(), league)?;
        let changes = self.league() != league;
        // The old seal is about to go, and a new one would vouch for whatever was changed under it.
        if changes && self.seal()?.is_some() {
            self.checked_totals()?;
        }
        let runtime = write_programs(self.store.folder(), programs, script_runtime, &mut self.whole_runtimes)?;
        if changes {
            let mut db = self.db();
            let transaction = db.transaction()?;
            update(&transaction, self.league(), league, programs, runtime)?;
            transaction.commit()?;
            drop(db);
            self.store.reload()?;
        }
        Ok(())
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
        if tally.matches == self.league().schedule().matches() && self.seal()?.is_none() {
            self.write_seal(&self.totals()?)?;
        }
        self.close()
    }

    /// As [`Self::finish`], but it adds up the matches itself, and fails if they are not what an earlier seal says.
    pub fn finish_checked(self) -> Result<Totals, StoreError> {
        let totals = self.totals()?;
        let checked = self.check_seal(&totals);
        if totals.tally.matches == self.league().schedule().matches() {
            self.write_seal(&totals)?;
        }
        self.close()?;
        checked.map(|()| totals)
    }

    /// An old seal stays, so that running a league again can't hide a change to it.
    fn write_seal(&self, totals: &Totals) -> Result<(), StoreError> {
        let seal = json!(StoredSeal::new(self.league(), totals)).to_string();
        Ok(self.db().execute("UPDATE league SET seal = ? WHERE seal IS NULL", [seal]).map(drop)?)
    }

    fn close(self) -> Result<Store, StoreError> {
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

fn begin(db: &Connection, league: &League) -> Result<(), StoreError> {
    let settings = &league.settings;
    let (rules, limits) = (settings.rules.to_string(), json!(settings.limits).to_string());
    let shard = league.shard().map(String::from);
    schema::create(db)?;
    db.execute(
        "INSERT INTO league (id, game, rules, seed, per_pair, limits, meter, shard) VALUES (1, ?, ?, ?, ?, ?, ?, ?)",
        params![settings.game, rules, settings.seed, settings.per_pair, limits, settings.meter, shard],
    )?;
    Ok(())
}

/// Files come before rows, so that no row ever names a bot that is not there. Gives the digest of the classic
/// runtime, if that is needed.
fn write_programs(
    folder: &Path,
    programs: &[Program],
    script_runtime: &[u8],
    whole_runtimes: &mut BTreeSet<Digest>,
) -> Result<Option<Digest>, StoreError> {
    let has_classic = programs.iter().any(|program| program.kind == ProgramKind::Script && program.runtime().is_none());
    let runtime = has_classic.then(|| Program::new(ProgramKind::Component, script_runtime));
    programs::write_all(folder, programs, whole_runtimes)?;
    runtime.iter().try_for_each(|runtime| programs::write(folder, runtime))?;
    Ok(runtime.map(|runtime| runtime.digest()))
}

/// Turns the rows of `stored` into those of `league`, which continues it.
fn update(
    db: &Connection,
    stored: &League,
    league: &League,
    programs: &[Program],
    script_runtime: Option<Digest>,
) -> Result<(), StoreError> {
    for removed in league.removed().iter().filter(|removed| !stored.removed().contains(removed)) {
        schema::LEAGUE.upgrade(db, 2)?;
        db.execute("DELETE FROM matches WHERE (SELECT id FROM bots WHERE name = ?) IN (low, high)", [&removed.name])?;
        db.execute("DELETE FROM bots WHERE name = ?", [&removed.name])?;
        db.execute("DELETE FROM runtimes WHERE bot = ?", [&removed.name])?;
        db.execute(
            "INSERT INTO removals VALUES (?, ?, ?, ?)",
            params![removed.entry, removed.name, removed.sha256.to_string(), removed.reason],
        )?;
    }
    let entries = league.entries().iter().enumerate();
    for (position, entry) in entries.filter(|(_, entry)| stored.position(&entry.bot.name).is_none()) {
        let bot = &entry.bot;
        let runtime = league.runtime(position);
        if let Some(runtime) = runtime {
            schema::LEAGUE.upgrade(db, 2)?;
            db.execute("INSERT INTO runtimes VALUES (?, ?)", [&bot.name, &runtime.digest.to_string()])?;
        }
        let program = programs.iter().find(|program| (program.digest(), program.runtime()) == (bot.sha256, runtime));
        let kind = program.ok_or_else(|| StoreError::Refused(format!("the bytes of {:?} are missing", bot.name)))?.kind;
        db.execute(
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
    }
    let modules = (0..league.entries().len()).filter(|&entry| league.runtime(entry).is_some()).count();
    db.execute(
        "UPDATE league SET seal = NULL, script_runtime =
             CASE WHEN (SELECT count(*) FROM bots WHERE kind = 'script') > ? THEN coalesce(script_runtime, ?) END",
        params![modules, script_runtime.map(|digest| digest.to_string())],
    )?;
    Ok(())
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
