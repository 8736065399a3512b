//! Opening what was stored, a league's folder or a replay's file, and writing files.

use std::{fs, path::Path, sync::Arc};

use anyhow::{Context, Result, anyhow, bail};
use bout_core::{GameKind, Referee, Replay, text};
use bout_games::GAMES;
use bout_league::Slot;
use bout_sandbox::{METER, Sandbox};
use bout_store::{Store, StoreError};
use serde_json::Value;

use crate::field::Field;

pub struct StoredLeague {
    pub store: Store,
    pub referee: Arc<dyn Referee>,
}

impl StoredLeague {
    pub fn open(folder: &Path) -> Result<Self> {
        Store::open(folder).and_then(Self::new).with_context(|| folder.display().to_string())
    }

    pub fn new(store: Store) -> Result<Self, StoreError> {
        let settings = &store.league().settings;
        let game = GameKind::find(GAMES, &settings.game).map_err(|error| StoreError::Refused(error.to_string()))?;
        let referee = game.referee(&settings.rules).map_err(|error| StoreError::Damaged(error.to_string()))?;
        Ok(Self { store, referee })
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
    Replay::parse(&read(path)?).with_context(|| path.display().to_string())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| StoreError::io(path, &error))?)
}

/// Makes the folder if need be, and never leaves half a file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    Ok(folder.and_then(|()| bout_store::write_atomically(path, bytes)).map_err(|error| StoreError::io(path, &error))?)
}
