//! The tables of `league.db`, and its format version.

use rusqlite::Connection;

use crate::StoreError;

/// Kept in SQLite's `user_version`. A release that raises it must go on reading every lower one.
pub const LEAGUE_FORMAT: u32 = 1;

pub(crate) const DATABASE: &str = "league.db";

/// "bout" in ASCII, for SQLite's `application_id`.
const APPLICATION: u32 = 0x626f_7574;

const TABLES: &str = "
CREATE TABLE league (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    seed TEXT NOT NULL,
    per_pair INTEGER NOT NULL,
    limits TEXT NOT NULL,
    meter TEXT NOT NULL,
    script_runtime TEXT,
    shard TEXT,
    seal TEXT
);
CREATE TABLE bots (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    sha256 TEXT NOT NULL,
    kind TEXT NOT NULL,
    salt TEXT NOT NULL,
    limits TEXT NOT NULL,
    arrival INTEGER,
    replaces TEXT
);
CREATE TABLE matches (
    low INTEGER NOT NULL REFERENCES bots,
    high INTEGER NOT NULL REFERENCES bots,
    number INTEGER NOT NULL,
    winner INTEGER,
    reason TEXT NOT NULL,
    violations_0 INTEGER NOT NULL,
    violations_1 INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    hash BLOB NOT NULL,
    meter_hash BLOB NOT NULL,
    calls BLOB NOT NULL,
    PRIMARY KEY (low, high, number)
) WITHOUT ROWID;
";

pub(crate) fn create(db: &Connection) -> Result<(), StoreError> {
    db.execute_batch(TABLES)?;
    db.pragma_update(None, "application_id", APPLICATION)?;
    Ok(db.pragma_update(None, "user_version", LEAGUE_FORMAT)?)
}

/// True for a database that a killed run left before it had stored anything.
pub(crate) fn is_blank(db: &Connection) -> Result<bool, StoreError> {
    Ok(db.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))?)
}

pub(crate) fn check(db: &Connection) -> Result<(), StoreError> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    if is_blank(db)? {
        return Err(StoreError::Refused("its league was never begun; run `bout league` with this --out".into()));
    }
    if pragma("application_id")? != i64::from(APPLICATION) {
        return Err(StoreError::Refused(format!("its {DATABASE} was not written by bout; choose another folder")));
    }
    match pragma("user_version")? {
        format if format == i64::from(LEAGUE_FORMAT) => {}
        format if format > i64::from(LEAGUE_FORMAT) => {
            return Err(StoreError::Refused(format!(
                "it has league format {format}, and this release reads up to {LEAGUE_FORMAT}; use a newer bout"
            )));
        }
        format => return Err(StoreError::Damaged(format!("no release wrote league format {format}"))),
    }
    // A folder comes from a stranger, and a view in a table's place could run any query for any time.
    let foreign = "SELECT count(*) FROM sqlite_schema WHERE type IN ('view', 'trigger') OR sql LIKE '%VIRTUAL%'";
    match db.query_row(foreign, [], |row| row.get(0))? {
        0 => Ok(()),
        _ => Err(StoreError::Damaged("it has views, triggers or virtual tables".into())),
    }
}
