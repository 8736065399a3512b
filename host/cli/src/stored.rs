//! Opening what was stored, a league's folder or a replay's file, and writing files.

use std::{
    fs,
    path::Path,
    sync::{Arc, OnceLock},
};

use anyhow::{Context, Result, anyhow, bail};
use bout_core::{GameKind, Referee, Replay, text};
use bout_games::GAMES;
use bout_league::{Slot, Summary};
use bout_sandbox::{METER, Sandbox};
use bout_store::{Store, StoreError, Totals};
use serde_json::Value;

use crate::field::Field;

pub struct StoredLeague {
    pub store: Store,
    pub referee: Arc<dyn Referee>,
    totals: OnceLock<Totals>,
}

impl StoredLeague {
    /// Fails unless a sealed league is what was sealed.
    pub fn open(folder: &Path) -> Result<Self> {
        let league = Self::open_unchecked(folder)?;
        league.totals().with_context(|| folder.display().to_string())?;
        Ok(league)
    }

    /// For a command that makes its own comparison with the seal.
    pub fn open_unchecked(folder: &Path) -> Result<Self> {
        Store::open(folder).and_then(Self::new).with_context(|| folder.display().to_string())
    }

    fn new(store: Store) -> Result<Self, StoreError> {
        let settings = &store.league().settings;
        let game = GameKind::find(GAMES, &settings.game).map_err(|error| StoreError::Refused(error.to_string()))?;
        if game.name != settings.game {
            return Err(StoreError::Damaged(format!("bout writes the game's name as {:?}", game.name)));
        }
        let referee = game.referee(&settings.rules).map_err(|error| StoreError::Damaged(error.to_string()))?;
        Ok(Self { store, referee, totals: OnceLock::new() })
    }

    /// Checked against the seal.
    pub fn totals(&self) -> Result<&Totals, StoreError> {
        if let Some(totals) = self.totals.get() {
            return Ok(totals);
        }
        let totals = self.store.checked_totals()?;
        Ok(self.totals.get_or_init(|| totals))
    }

    /// Saves [`Self::totals`] a pass over every match.
    pub fn keep_verified_totals(&self, totals: Totals) {
        self.totals.get_or_init(|| totals);
    }

    pub fn summary(&self) -> Result<Summary> {
        Ok(Summary::new(self.store.league(), &self.totals()?.tally))
    }

    /// The match that `--match` means.
    pub fn slot(&self, index: u64) -> Result<Slot> {
        let league = self.store.league();
        let schedule = league.with_shard(None).schedule();
        let matches = text::counted(schedule.matches(), "match", "matches");
        let absent = || anyhow!("there is no match {index}; the league has {matches}, counted from 0");
        let slot = schedule.slot(index).ok_or_else(absent)?;
        if let Some(shard) = league.shard().filter(|_| !league.schedule().holds(slot)) {
            bail!("match {index} is in another shard than {shard}; `bout export --format csv` lists this one's");
        }
        Ok(slot)
    }

    pub fn replay(&self, slot: Slot) -> Result<Replay> {
        let stored = self.store.get(slot)?.context("that match is not played yet; `bout league --resume` plays it")?;
        Ok(Replay::new(self.referee.clone(), self.store.league().lineup(slot), stored.record()?))
    }

    /// Loads the league's own bots, to play its matches again.
    pub fn field(&self, sandbox: Arc<Sandbox>) -> Result<Field> {
        let league = self.store.league();
        if league.settings.meter != METER {
            bail!(
                "the league has meter {:?}, and this release has {METER}; use the one that played it",
                league.settings.meter
            );
        }
        let programs = (0..league.entries().len()).map(|entry| self.store.program(entry)?.program());
        Field::load(sandbox, self.referee.clone(), league.clone(), programs.collect::<Result<_, _>>()?)
    }
}

/// A replay, and the JSON that it was read from. Nothing in it is checked yet.
pub fn read_replay(path: &Path) -> Result<(Replay, Value)> {
    let json = read_replay_json(path)?;
    Ok((Replay::from_json(&json, GAMES).with_context(|| path.display().to_string())?, json))
}

pub fn read_replay_json(path: &Path) -> Result<Value> {
    if bout_server::is_download(path) {
        bail!("{} is an archive; unpack it with `tar xf`, and give the folder or the file inside", path.display());
    }
    let bytes = read(path)?;
    let other_files: [(&[u8], &str); 3] = [
        (b"PK\x03\x04", "a zip archive; unpack it, and give the league's folder or the replay inside"),
        (b"SQLite format 3", "a database; give the league's folder, which holds league.db and bots/"),
        (b"\0asm", "a bot; give a league's folder or a replay, or try the bot with `bout check`"),
    ];
    if let Some((_, what)) = other_files.iter().find(|(opening, _)| bytes.starts_with(opening)) {
        bail!("{} is {what}", path.display());
    }
    Replay::parse(&bytes).with_context(|| path.display().to_string())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| StoreError::io(path, &error))?)
}

/// Makes the folder if need be, and never leaves half a file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    Ok(folder.and_then(|()| bout_store::write_atomically(path, bytes)).map_err(|error| StoreError::io(path, &error))?)
}
