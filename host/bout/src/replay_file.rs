//! Reading a replay from its file.

use std::path::Path;

use bout_core::{Difference, LogEntry, Replay};
use bout_games::GAMES;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    error::{Context, Result, bail, ensure},
    field::PlayedMatch,
    files,
};

/// A replay's JSON file, read and checked against the rules. No bot is run; [`Host::verify`](crate::Host::verify) does that.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReplayFile {
    /// The match as the file has it, with any logs that it has.
    pub played: PlayedMatch,
    /// The file's JSON.
    pub json: Value,
    /// The first place where the file is not what its commands give. `None` if it is consistent.
    pub difference: Option<Difference>,
}

impl ReplayFile {
    /// Reads a replay, such as `bout match --out` writes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let json = read_json(path.as_ref())?;
        let replay = Replay::from_json(&json, GAMES).context(path.as_ref().display())?;
        let logs = <[Vec<LogEntry>; 2]>::deserialize(&json["logs"]).unwrap_or_default().into();
        Ok(Self { difference: replay.check(&json).err(), played: PlayedMatch { replay, logs }, json })
    }
}

pub(crate) fn read_json(path: &Path) -> Result<Value> {
    ensure!(
        !bout_season::is_download(path),
        "{} is an archive; unpack it with `tar xf`, and give the folder or the file inside",
        path.display()
    );
    let bytes = files::read(path)?;
    let other_files: [(&[u8], &str); 3] = [
        (b"PK\x03\x04", "a zip archive; unpack it, and give the league's folder or the replay inside"),
        (b"SQLite format 3", "a database; give the league's folder, which contains league.db and bots/"),
        (b"\0asm", "a bot; give a league's folder or a replay, or try the bot with `bout check`"),
    ];
    if let Some((_, what)) = other_files.iter().find(|(opening, _)| bytes.starts_with(opening)) {
        bail!("{} is {what}", path.display());
    }
    Replay::parse(&bytes).context(path.display())
}
