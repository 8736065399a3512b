//! `ladder.db`: the key, the tokens, each season's settings and its entries. Each change is on disk before it is told.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail};
use bout_core::{Digest, HostFailure, Program, Runtime};
use bout_files::{create_private_file, create_private_folder};
use bout_league::{Layout, Settings};
use bout_season::extend_chain;
use bout_store::{Schema, StoreError};
use ed25519_dalek::SigningKey;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use serde_json::{Value, json};

use crate::{SeasonSetup, SeasonTerms, roster::Entrant};

/// The latest, kept in SQLite's `user_version`. A release that raises it must go on reading every lower one.
pub const LADDER_FORMAT: u32 = 2;

const DATABASE: &str = "ladder.db";
const SEASONS: &str = "seasons";

/// "ladr" in ASCII, for SQLite's `application_id`.
const APPLICATION: u32 = 0x6c61_6472;

const TABLES: &str = "
CREATE TABLE ladder (id INTEGER PRIMARY KEY CHECK (id = 1), secret_key BLOB NOT NULL);
CREATE TABLE tokens (
    sha256 BLOB PRIMARY KEY,
    team TEXT NOT NULL,
    added TEXT NOT NULL DEFAULT (datetime()),
    revoked TEXT
);
CREATE TABLE attempts (team TEXT NOT NULL, time INTEGER NOT NULL DEFAULT (unixepoch()));
CREATE TABLE seasons (
    number INTEGER PRIMARY KEY,
    settings TEXT NOT NULL,
    closing INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE entries (
    season INTEGER NOT NULL REFERENCES seasons,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    label TEXT NOT NULL,
    sha256 BLOB NOT NULL,
    kind TEXT NOT NULL,
    chain BLOB NOT NULL,
    trial TEXT NOT NULL,
    entered TEXT NOT NULL DEFAULT (datetime()),
    PRIMARY KEY (season, number),
    UNIQUE (season, name)
);
CREATE TABLE programs (sha256 BLOB PRIMARY KEY, bytes BLOB NOT NULL);
";

/// What format 2 adds. A ladder stays in format 1 until its first removal, module script or other layout.
const FORMAT_2: &str = "
CREATE TABLE removals (
    season INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    reason TEXT NOT NULL,
    removed TEXT NOT NULL DEFAULT (datetime()),
    PRIMARY KEY (season, entry)
);
CREATE TABLE runtimes (
    season INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    sha256 BLOB NOT NULL,
    PRIMARY KEY (season, entry)
);
CREATE TABLE games (sha256 BLOB PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE layouts (
    season INTEGER PRIMARY KEY,
    layout TEXT NOT NULL,
    game BLOB
);
";

pub(crate) const SCHEMA: Schema = Schema { thing: "ladder", additions: &[TABLES, FORMAT_2] };

/// A connection to a ladder's data folder. Several processes may each have one.
pub struct Records {
    folder: PathBuf,
    pub(crate) db: Connection,
    pub(crate) key: SigningKey,
}

/// The last season is the open one.
pub(crate) struct SeasonRow {
    pub number: u32,
    pub settings: Settings,
    pub layout: Layout,
    /// It takes no more entries.
    pub closing: bool,
}

impl Records {
    /// Begins a ladder in the folder if there is none.
    pub fn create(folder: &Path) -> Result<Self> {
        create_private(folder).map_err(|error| StoreError::io(folder, &error))?;
        Self::open(folder)
    }

    pub fn exist_in(folder: &Path) -> bool {
        folder.join(DATABASE).is_file()
    }

    pub fn open(folder: &Path) -> Result<Self> {
        if !Self::exist_in(folder) {
            bail!("{} contains no ladder; give the --data of `bout serve`", folder.display());
        }
        Self::connect(folder).with_context(|| folder.join(DATABASE).display().to_string())
    }

    fn connect(folder: &Path) -> Result<Self> {
        // Absolute, because SQLite takes a path that begins with `file:` for an address.
        let db = Connection::open(std::path::absolute(folder.join(DATABASE))?)?;
        db.busy_timeout(Duration::from_secs(30))?;
        // The default journal keeps everything in one file. Removing it is the commit, which EXTRA waits for too.
        db.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
        let transaction = Transaction::new_unchecked(&db, TransactionBehavior::Immediate)?;
        if db.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))? {
            SCHEMA.upgrade(&db, 1)?;
            db.execute("INSERT INTO ladder VALUES (1, ?)", [random()?])?;
            db.pragma_update(None, "application_id", APPLICATION)?;
        }
        transaction.commit()?;
        if db.pragma_query_value(None, "application_id", |row| row.get::<_, i64>(0))? != i64::from(APPLICATION) {
            bail!("it was not written by bout; choose another --data");
        }
        match SCHEMA.check(&db) {
            Err(StoreError::Damaged(cause)) => bail!("{cause}; undo that change, or restore a backup"),
            checked => checked?,
        }
        let key = SigningKey::from_bytes(&db.query_row("SELECT secret_key FROM ladder", [], |row| row.get(0))?);
        Ok(Self { folder: folder.into(), db, key })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn season_folder(&self, season: u32) -> PathBuf {
        self.folder.join(SEASONS).join(format!("season-{season}"))
    }

    /// Keeps other processes from writing until it is committed or dropped.
    pub(crate) fn transaction(&self) -> Result<Transaction<'_>> {
        Ok(Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?)
    }

    pub(crate) fn terms(&self, season: &SeasonRow) -> SeasonTerms {
        SeasonTerms::new(season.number, Digest(self.key.verifying_key().to_bytes()), &season.settings, season.layout)
    }

    /// The open season's settings, with its secret seed.
    pub fn settings(&self) -> Result<Option<Settings>> {
        Ok(self.last_season()?.map(|season| season.settings))
    }

    pub(crate) fn last_season(&self) -> Result<Option<SeasonRow>> {
        let last: Option<u32> = self.db.query_row("SELECT max(number) FROM seasons", [], |row| row.get(0))?;
        last.map(|number| self.season(number)).transpose()
    }

    pub(crate) fn season(&self, number: u32) -> Result<SeasonRow> {
        let layout = self.layout(number).with_context(|| format!("the layout of season {number}"))?;
        self.db.query_row_and_then("SELECT settings, closing FROM seasons WHERE number = ?", [number], |row| {
            let settings = serde_json::from_str(&row.get::<_, String>(0)?)?;
            Ok(SeasonRow { number, settings, layout, closing: row.get(1)? })
        })
    }

    fn layout(&self, season: u32) -> Result<Layout> {
        if Schema::format(&self.db)? < 2 {
            return Ok(Layout::default());
        }
        let select = "SELECT layout FROM layouts WHERE season = ?";
        let json: Option<String> = self.db.query_row(select, [season], |row| row.get(0)).optional()?;
        let layout: Layout = json.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default();
        layout.check().map(|()| layout).map_err(anyhow::Error::msg)
    }

    pub(crate) fn setup(&self, season: &SeasonRow) -> Result<SeasonSetup> {
        let select = "SELECT bytes FROM games JOIN layouts ON game = sha256 WHERE season = ?";
        let read = |_| self.db.query_row(select, [season.number], |row| row.get::<_, Vec<u8>>(0).map(Arc::from));
        let lost = || format!("{DATABASE} has lost the game of season {}; restore a backup", season.number);
        let game_file = season.layout.game_sha256.map(read).transpose().with_context(lost)?;
        Ok(SeasonSetup { settings: season.settings.clone(), layout: season.layout, game_file })
    }

    /// Draws a seed, and opens a season with the house bots in it. One of that number is forgotten.
    /// Call it within a transaction.
    pub(crate) fn open_season(
        &self,
        number: u32,
        setup: &SeasonSetup,
        house: &[(String, Program)],
    ) -> Result<SeasonRow> {
        let settings = Settings { seed: hex::encode(random()?), ..setup.settings.clone() };
        if Schema::format(&self.db)? >= 2 {
            self.db.execute("DELETE FROM removals WHERE season = ?", [number])?;
            self.db.execute("DELETE FROM runtimes WHERE season = ?", [number])?;
        }
        self.keep_layout(number, setup)?;
        self.db.execute("DELETE FROM entries WHERE season = ?", [number])?;
        self.db.execute("REPLACE INTO seasons VALUES (?, ?, 0)", params![number, json!(settings).to_string()])?;
        // A closed season's bots are in its download.
        self.db.execute("DELETE FROM programs", [])?;
        let season = SeasonRow { number, settings, layout: setup.layout, closing: false };
        for (name, program) in house {
            self.add_entrant(&season, name, name, program, &Value::Null)?;
        }
        Ok(season)
    }

    /// Also keeps the game's file, once for all seasons that have it. Call it within a transaction.
    pub(crate) fn keep_layout(&self, season: u32, SeasonSetup { layout, game_file, .. }: &SeasonSetup) -> Result<()> {
        if layout.is_default() && Schema::format(&self.db)? < 2 {
            return Ok(());
        }
        SCHEMA.upgrade(&self.db, 2)?;
        let game = game_file.as_deref().map(|bytes| Digest::of(bytes).0);
        if let Some(bytes) = game_file.as_deref() {
            self.db.execute("INSERT OR IGNORE INTO games VALUES (?, ?)", params![game, bytes])?;
        }
        self.db.execute("REPLACE INTO layouts VALUES (?, ?, ?)", params![season, json!(layout).to_string(), game])?;
        self.db.execute("DELETE FROM games WHERE NOT EXISTS (SELECT * FROM layouts WHERE game = sha256)", [])?;
        Ok(())
    }

    pub(crate) fn begin_closing(&self, season: u32) -> Result<()> {
        Ok(self.db.execute("UPDATE seasons SET closing = 1 WHERE number = ?", [season]).map(drop)?)
    }

    /// Call it within a transaction.
    pub(crate) fn add_entrant(
        &self,
        season: &SeasonRow,
        name: &str,
        label: &str,
        program: &Program,
        trial: &Value,
    ) -> Result<u32> {
        let select = "SELECT number, chain FROM entries WHERE season = ? ORDER BY number DESC LIMIT 1";
        let last =
            self.db.query_row(select, [season.number], |row| Ok((row.get(0)?, Digest(row.get(1)?)))).optional()?;
        let (before, chain): (u32, _) = last.unwrap_or_else(|| (0, self.terms(season).commitment()));
        let (sha256, kind) = (program.digest(), json!(program.kind));
        let chain = extend_chain(chain, name, sha256);
        self.db.execute("INSERT OR IGNORE INTO programs VALUES (?, ?)", params![sha256.0, program.bytes()])?;
        self.db.execute(
            "INSERT INTO entries (season, number, name, label, sha256, kind, chain, trial) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![season.number, before + 1, name, label, sha256.0, kind.as_str(), chain.0, trial.to_string()],
        )?;
        if let Some(runtime) = program.runtime() {
            SCHEMA.upgrade(&self.db, 2)?;
            self.db.execute(
                "INSERT INTO runtimes VALUES (?, ?, ?)",
                params![season.number, before + 1, runtime.digest.0],
            )?;
        }
        Ok(before + 1)
    }

    /// A season's entries after the first `known`, in order.
    pub(crate) fn entrants(&self, season: u32, known: usize) -> Result<Vec<Entrant>> {
        let mut select = self.db.prepare_cached(
            "SELECT number, name, label, sha256, kind, chain, trial, entered FROM entries
             WHERE season = ? AND number > ? ORDER BY number",
        )?;
        let entrants = select.query_and_then(params![season, known], |row| {
            Ok(Entrant {
                number: row.get(0)?,
                name: row.get(1)?,
                label: row.get(2)?,
                sha256: Digest(row.get(3)?),
                kind: serde_json::from_value(row.get::<_, String>(4)?.into())?,
                runtime: self.runtime_of(season, row.get(0)?)?,
                chain: Digest(row.get(5)?),
                trial: serde_json::from_str(&row.get::<_, String>(6)?)?,
                entered: row.get(7)?,
            })
        })?;
        entrants.collect()
    }

    fn runtime_of(&self, season: u32, entry: u32) -> Result<Option<&'static Runtime>> {
        if Schema::format(&self.db)? < 2 {
            return Ok(None);
        }
        let mut select = self.db.prepare_cached("SELECT sha256 FROM runtimes WHERE season = ? AND entry = ?")?;
        let digest = select.query_row([season, entry], |row| row.get(0).map(Digest)).optional()?;
        digest.map(Runtime::find).transpose().map_err(|cause| anyhow!("entry {entry} of season {season}: {cause}"))
    }

    /// Of the open season only.
    pub(crate) fn program(&self, entrant: &Entrant) -> Result<Program> {
        let select = "SELECT bytes FROM programs WHERE sha256 = ?";
        let bytes: Vec<u8> = self.db.query_row(select, [entrant.sha256.0], |row| row.get(0))?;
        Ok(Program::new(entrant.kind, bytes).on_runtime(entrant.runtime))
    }

    /// The open season's house bots, by name.
    pub fn house_bots(&self) -> Result<Vec<(String, Program)>> {
        let season = self.last_season()?.map_or(0, |season| season.number);
        let house = self.entrants(season, 0)?.into_iter().filter(|entrant| entrant.team().is_none());
        house.map(|entrant| Ok((entrant.name.clone(), self.program(&entrant)?))).collect()
    }
}

pub(crate) fn random() -> Result<[u8; 32], HostFailure> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| HostFailure(format!("the system gave no random numbers: {error}")))?;
    Ok(bytes)
}

/// The key, the seed and the bots are secrets, so other users of the machine can't read them.
fn create_private(folder: &Path) -> std::io::Result<()> {
    // On Windows, SQLite's journal gets the folder's permissions. Elsewhere it gets the database's.
    if cfg!(windows) { create_private_folder(folder) } else { fs::create_dir_all(folder) }?;
    create_private_folder(&folder.join(SEASONS))?;
    create_private_file(&folder.join(DATABASE))
}
