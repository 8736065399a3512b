//! Opening `league.db` safely, and the logs that SQLite keeps beside it.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    time::Duration,
};

use bout_files::{check_regular, sync_name, unless_absent};
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};
use tempfile::TempDir;

use crate::{StoreError, error::needs_rollback};

pub(crate) const FILE: &str = "league.db";
const WAL: &str = "league.db-wal";
const JOURNAL: &str = "league.db-journal";
const LOGS: [&str; 3] = [WAL, "league.db-shm", JOURNAL];

/// Inside the league's folder, so that it is on the same disk and the next run clears what a kill left.
const COPY_FOLDER: &str = ".copy";

/// A journal ends so if it names a super-journal, a file anywhere that SQLite deletes after the rollback.
const JOURNAL_MAGIC: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];

/// A connection in a read transaction, and the private copy that it reads if it needs one.
pub(crate) fn open_to_read(folder: &Path) -> Result<(Connection, Option<TempDir>), StoreError> {
    check_logs(folder)?;
    let begin = |folder: &Path| {
        let db = connect(folder, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        db.execute_batch("BEGIN")?;
        read_header(&db).map(|()| db)
    };
    let needs_write_access = |error: &rusqlite::Error| {
        matches!(error.sqlite_error_code(), Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly)) && !needs_rollback(error)
    };
    match begin(folder) {
        // To read a database that was left in WAL mode, SQLite must make files beside it.
        Err(error) if needs_write_access(&error) => {
            let copy = tempfile::tempdir().map_err(|error| StoreError::io(&std::env::temp_dir(), &error))?;
            for name in [FILE, WAL] {
                let copied = fs::copy(folder.join(name), copy.path().join(name)).map(drop);
                unless_absent(copied).map_err(|error| StoreError::io(&folder.join(name), &error))?;
            }
            Ok((begin(copy.path())?, Some(copy)))
        }
        db => Ok((db?, None)),
    }
}

/// Rolls back what a kill left half written. The caller holds the folder's lock.
pub(crate) fn open_to_write(folder: &Path) -> Result<Connection, StoreError> {
    check_logs(folder)?;
    if names_a_super_journal(&folder.join(JOURNAL)).unwrap_or(false) {
        return Err(StoreError::Refused(format!(
            "its {JOURNAL} was not written by bout, and would make SQLite delete another file; get the folder again"
        )));
    }
    let db = connect(folder, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    read_header(&db)?;
    Ok(db)
}

pub(crate) fn has_journal(folder: &Path) -> bool {
    folder.join(JOURNAL).exists()
}

/// Moves the write-ahead log into the database. False if another connection has it open, and nothing has changed.
pub(crate) fn leave_wal_mode(db: &Connection) -> Result<bool, StoreError> {
    db.busy_timeout(Duration::ZERO)?;
    match db.execute_batch("PRAGMA journal_mode = DELETE") {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => Ok(false),
        left => Ok(left.map(|()| true)?),
    }
}

/// Leaves one file that holds everything, while those who are reading go on with the old one.
pub(crate) fn replace_with_copy(folder: &Path, db: Connection) -> Result<(), StoreError> {
    let workplace = folder.join(COPY_FOLDER);
    let failed = |error| StoreError::io(&workplace, &error);
    unless_absent(fs::remove_dir_all(&workplace)).and_then(|()| fs::create_dir(&workplace)).map_err(failed)?;
    // Page for page, so the old log still fits the copy if a kill leaves the two together.
    db.backup(MAIN_DB, absolute(&workplace), None::<fn(_)>)?;
    leave_wal_mode(&open_to_write(&workplace)?)?;
    drop(db);
    // Windows replaces no file that is open. The log then stays, and the league is whole with it.
    if fs::rename(workplace.join(FILE), folder.join(FILE)).is_ok() {
        sync_name(&folder.join(FILE)).map_err(failed)?;
        remove_logs(folder)?;
    }
    fs::remove_dir_all(&workplace).map_err(failed)
}

pub(crate) fn remove_logs(folder: &Path) -> Result<(), StoreError> {
    for_each_log(folder, |log| fs::remove_file(log))
}

fn check_logs(folder: &Path) -> Result<(), StoreError> {
    for_each_log(folder, check_regular)
}

fn for_each_log(folder: &Path, action: impl Fn(&Path) -> io::Result<()>) -> Result<(), StoreError> {
    let mut logs = LOGS.iter().map(|name| folder.join(name));
    logs.try_for_each(|log| unless_absent(action(&log)).map_err(|error| StoreError::io(&log, &error)))
}

fn names_a_super_journal(journal: &Path) -> io::Result<bool> {
    let (mut file, mut ending) = (File::open(journal)?, [0; JOURNAL_MAGIC.len()]);
    file.seek(SeekFrom::End(-(ending.len() as i64)))?;
    file.read_exact(&mut ending)?;
    Ok(ending == JOURNAL_MAGIC)
}

fn connect(folder: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(absolute(folder), flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(Duration::from_secs(5))?;
    // Without `fullfsync`, macOS leaves synced data in the drive's cache.
    db.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = OFF; PRAGMA fullfsync = ON")?;
    Ok(db)
}

/// SQLite looks at a file, and at its logs, only when something is first read.
fn read_header(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_query_value(None, "user_version", |_| Ok(()))
}

/// SQLite takes a path that begins with `file:` for an address.
fn absolute(folder: &Path) -> PathBuf {
    std::path::absolute(folder.join(FILE)).unwrap_or_else(|_| Path::new(".").join(folder).join(FILE))
}
