//! Reading a replay from its file.

use std::path::Path;

use bout_core::{Difference, Digest, LogEntry, MatchReplay, Replay, text};
use bout_games::GAMES;
use bout_league::Settings;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    error::{Context, Error, ErrorKind, Result, bail, ensure},
    field::PlayedMatch,
    files,
    game::Game,
    host::Host,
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
    /// Reads a replay, such as `bout match --out` writes. Of a custom game's, it checks only the hashes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_then(path.as_ref(), Ok)
    }

    /// As [`Self::read`], but a custom game's replay is checked by its referee too.
    pub fn read_with(host: &Host, path: impl AsRef<Path>, game: &Game) -> Result<Self> {
        Self::read_then(path.as_ref(), |replay| with_referee(host, replay, game))
    }

    fn read_then(path: &Path, finish: impl FnOnce(MatchReplay) -> Result<MatchReplay>) -> Result<Self> {
        let json = read_json(path)?;
        let replay =
            MatchReplay::from_json(&json, GAMES).map_err(Error::from).and_then(finish).context(path.display())?;
        let difference = replay.check_if_possible(&json)?;
        let mut played = PlayedMatch::from(replay);
        if let Ok(logs) = Vec::<Vec<LogEntry>>::deserialize(&json["logs"])
            && logs.len() == played.logs.len()
        {
            played.logs = logs;
        }
        Ok(Self { played, json, difference })
    }
}

/// The game that was given, or else the replay's own if that is built in.
pub(crate) fn game_of(file: &Path, replay: &MatchReplay, given: Option<Game>) -> Result<Game> {
    match (given, replay.rulebook.game_sha256()) {
        (Some(game), _) => Ok(game),
        (None, None) => Game::built_in(replay.rulebook.game()),
        (None, Some(digest)) => bail!(
            "{} is a replay of the custom game {} (sha256 {digest}); give that game's folder or file with --game",
            file.display(),
            replay.rulebook.game()
        ),
    }
}

/// The same replay with its game's referee, which must be the very one that played it.
pub(crate) fn with_referee(host: &Host, replay: MatchReplay, game: &Game) -> Result<MatchReplay> {
    let (name, sha256) = (text::printable(replay.rulebook.game()), replay.rulebook.game_sha256());
    if sha256 != game.sha256() || (sha256.is_none() && name != game.name()) {
        let digest = |sha256: Option<Digest>| sha256.map_or("built in".into(), |digest| digest.short().to_string());
        bail!(
            "it is a replay of {name} ({}), but --game is {} ({}); give the version that played it",
            digest(sha256),
            game.name(),
            digest(game.sha256())
        );
    }
    let Some(first) = replay.bots.first().filter(|_| game.is_custom()) else { return Ok(replay) };
    let settings = Settings {
        game: replay.rulebook.game().into(),
        rules: replay.rulebook.rules().clone(),
        seed: String::new(),
        per_pair: 1,
        limits: first.limits,
        meter: replay.meter.clone(),
    };
    let layout = game.layout(replay.bots.len()).map_err(|error| error.recast(ErrorKind::Input, ErrorKind::Damaged))?;
    Ok(MatchReplay { rulebook: host.rulebook(game, &settings, &layout)?, ..replay })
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
