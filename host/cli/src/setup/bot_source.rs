//! What a BOT on the command line means.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use bout_builder::Rebuild;
use bout_core::{Program, ProgramKind, text};
use bout_sandbox::admission::caps::FILE_BYTES;

use super::Typed;
use crate::{
    building,
    house::{self, HOUSE_BOTS, HouseBot},
    terminal,
};

pub struct BotSource {
    /// Before any suffix that makes it unique.
    pub name: String,
    pub place: Place,
}

pub enum Place {
    /// The house bots of this name: one for each game that has one.
    House(Vec<&'static HouseBot>),
    File(PathBuf),
    Folder(PathBuf),
}

impl BotSource {
    pub fn parse(bot: &str) -> Result<Self> {
        Self::typed(&Typed::flag(bot.to_owned()))
    }

    /// Names and paths may both hold `=`, so the text is split at the first one that leaves a bot.
    pub(super) fn typed(bot: &Typed<String>) -> Result<Self> {
        let text = bot.value.as_str();
        if let Some(place) = Place::find(bot, text) {
            return Ok(Self { name: place.stem(), place });
        }
        let mut splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
        match splits.find_map(|(name, rest)| Some((name, Place::find(bot, rest.trim())?))) {
            Some((name, place)) => Ok(Self { name: name.trim().into(), place }),
            None => Err(not_found(bot, text.rsplit('=').next().unwrap_or(text))),
        }
    }

    /// What an error about it begins with.
    pub fn label(&self) -> String {
        match &self.place {
            Place::House(bots) => format!("the house bot {}", bots[0].name),
            Place::File(path) => path.display().to_string(),
            Place::Folder(folder) => building::culprit(folder).display().to_string(),
        }
    }

    /// `game` chooses among house bots of one name.
    pub fn program(&self, game: &str) -> Result<Program> {
        match &self.place {
            Place::House(bots) => Ok(bots.iter().find(|bot| bot.game == game).unwrap_or(&bots[0]).program()),
            Place::File(path) => read_program(path),
            Place::Folder(folder) => building::build(folder, Rebuild::IfStale).map(building::program),
        }
    }
}

impl Place {
    fn find(bot: &Typed<String>, text: &str) -> Option<Self> {
        let (house_bots, path) = (house::named(text), bot.path(text));
        if !house_bots.is_empty() {
            if path.join("bout.toml").is_file() {
                terminal::warn(&format!("{text} means the house bot; write ./{text} for the folder of that name"));
            }
            return Some(Self::House(house_bots));
        }
        let metadata = path.metadata().ok().filter(|_| !text.is_empty())?;
        Some(if metadata.is_dir() { Self::Folder(path) } else { Self::File(path) })
    }

    fn stem(&self) -> String {
        let lossy = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
        match self {
            Self::House(bots) => bots[0].name.into(),
            Self::File(path) => lossy(path.file_stem()),
            // Resolved only for `.` and `..`, which have no name of their own.
            Self::Folder(path) if path.file_name().is_none() => {
                lossy(path.canonicalize().unwrap_or_default().file_name())
            }
            Self::Folder(path) => lossy(path.file_name()),
        }
    }
}

fn read_program(path: &Path) -> Result<Program> {
    // One byte past the cap is enough for admission to refuse it, however large the file is.
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(FILE_BYTES.most + 1).read_to_end(&mut bytes));
    read.map_err(|error| bout_store::StoreError::io(path, &error))?;
    Ok(Program::new(ProgramKind::of_file(&path.to_string_lossy()), bytes))
}

fn not_found(bot: &Typed<String>, text: &str) -> anyhow::Error {
    if text.contains(['/', '\\', '.']) {
        return anyhow!("{}: there is no such file or folder; check the path", bot.path(text).display());
    }
    let mut names: Vec<_> = HOUSE_BOTS.iter().map(|bot| bot.name).collect();
    names.sort_unstable();
    names.dedup();
    anyhow!("{}, or give a .wasm file, a .js script or a bot's folder", text::unknown("house bot", text, names))
}
