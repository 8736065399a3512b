//! The tables of `league.db`, and its format version.

use rusqlite::Connection;

use crate::{StoreError, database};

/// The latest, kept in SQLite's `user_version`. A release that raises it must go on reading every lower one.
pub const LEAGUE_FORMAT: u32 = 2;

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

/// What format 2 adds. A league stays in format 1 until it needs this.
///
/// `custom_matches` keeps its rowid: its rows can be large, and a search without one reads each row that it passes.
const FORMAT_2: &str = "
CREATE TABLE removals (
    entry INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    sha256 TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE TABLE runtimes (
    bot TEXT PRIMARY KEY,
    sha256 TEXT NOT NULL
);
CREATE TABLE params (
    bot TEXT PRIMARY KEY,
    params TEXT NOT NULL
);
CREATE TABLE layout (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    game_sha256 TEXT,
    referee_runtime TEXT,
    seats INTEGER NOT NULL,
    rank_by TEXT NOT NULL,
    pairings INTEGER,
    finals INTEGER,
    finalists TEXT
);
CREATE TABLE custom_matches (
    pairing TEXT NOT NULL,
    number INTEGER NOT NULL,
    winner INTEGER,
    reason TEXT NOT NULL,
    results BLOB NOT NULL,
    steps INTEGER NOT NULL,
    hash BLOB NOT NULL,
    meter_hash BLOB NOT NULL,
    calls BLOB NOT NULL,
    PRIMARY KEY (pairing, number)
);
";

pub(crate) const LEAGUE: Schema = Schema { thing: "league", additions: &[TABLES, FORMAT_2] };

/// The tables of a database in each of its formats.
pub struct Schema {
    pub thing: &'static str,
    /// For each format from 1, the SQL that makes it from the one before.
    pub additions: &'static [&'static str],
}

impl Schema {
    pub fn format(db: &Connection) -> rusqlite::Result<i64> {
        db.pragma_query_value(None, "user_version", |row| row.get(0))
    }

    /// Does nothing to a database that has this format or a later one. Call it within a transaction.
    pub fn upgrade(&self, db: &Connection, format: usize) -> rusqlite::Result<()> {
        for (from, addition) in self.additions[..format].iter().enumerate().skip(Self::format(db)? as usize) {
            db.execute_batch(addition)?;
            db.pragma_update(None, "user_version", from + 1)?;
        }
        Ok(())
    }

    /// Accepts exactly what [`Self::upgrade`] makes. A view, a trigger, an index or a collation from a stranger could
    /// make a query run for any time, or give other rows each time.
    pub fn check(&self, db: &Connection) -> Result<(), StoreError> {
        let (thing, latest) = (self.thing, self.additions.len() as i64);
        let format = Self::format(db)?;
        if format > latest {
            return Err(StoreError::Refused(format!(
                "it has {thing} format {format}, and this release reads up to {latest}; use a newer bout"
            )));
        }
        if format < 1 {
            return Err(StoreError::Damaged(format!("no release wrote {thing} format {format}")));
        }
        let model = Connection::open_in_memory()?;
        self.upgrade(&model, format as usize)?;
        let (expected, found) = (objects(&model)?, objects(db)?);
        if found == expected {
            return Ok(());
        }
        let unexpected = found.iter().find(|object| !expected.contains(object));
        let missing = expected.iter().find(|object| !found.contains(object));
        let name = unexpected.or(missing).map_or("", |[name, ..]| name);
        Err(match format {
            1 => StoreError::Damaged(format!("{name:?} in its schema is not as bout writes it")),
            _ => StoreError::Refused(format!(
                "it has {thing} format {format}, but {name:?} in its schema is not as this release writes it; \
                 use a newer bout, or get the folder again"
            )),
        })
    }
}

fn objects(db: &Connection) -> rusqlite::Result<Vec<[String; 4]>> {
    let mut select = db.prepare("SELECT name, type, tbl_name, coalesce(sql, '') FROM sqlite_schema ORDER BY name")?;
    select.query_map([], |row| Ok([row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?]))?.collect()
}

pub(crate) fn create(db: &Connection) -> Result<(), StoreError> {
    db.pragma_update(None, "user_version", 0)?;
    LEAGUE.upgrade(db, 1)?;
    Ok(db.pragma_update(None, "application_id", APPLICATION)?)
}

/// True for a database that a killed run left before it had stored anything.
pub(crate) fn is_blank(db: &Connection) -> Result<bool, StoreError> {
    Ok(db.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))?)
}

pub(crate) fn check(db: &Connection) -> Result<(), StoreError> {
    if is_blank(db)? {
        return Err(StoreError::Refused(
            "its league was never started; run the first `bout league` command with this --out again".into(),
        ));
    }
    if db.pragma_query_value(None, "application_id", |row| row.get::<_, i64>(0))? != i64::from(APPLICATION) {
        return Err(StoreError::Refused(format!(
            "its {} was not written by bout; choose another folder",
            database::FILE
        )));
    }
    LEAGUE.check(db)
}
