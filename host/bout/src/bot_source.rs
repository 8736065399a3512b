//! Where a bot comes from: a house bot, a file, a folder, or bytes in memory.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use bout_builder::{Builder, MANIFEST, Manifest, Rebuild};
use bout_core::{Program, ProgramKind, text};
use bout_sandbox::admission::caps::FILE_BYTES;

use crate::{
    building,
    error::{Error, Result},
    files,
    game::Game,
    host::Host,
    house::{self, BUILT_IN_BOTS, BuiltInBot},
    plan::{Located, PlannedBot},
};

/// The size of the largest component that is admitted.
pub const MAX_BOT_BYTES: u64 = FILE_BYTES.most;

/// A bot that has been found, but not yet read or built.
#[derive(Clone)]
pub struct BotSource {
    /// Without any suffix that makes it unique in a league.
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// Its name before `NAME=BOT` gave it another.
    house_name: String,
    /// The name of a house bot, if a bot's folder has that name too.
    hides_folder: Option<String>,
}

#[derive(Clone)]
pub(crate) enum Origin {
    /// The house bots of one name: one for each game that has one.
    House(Vec<&'static BuiltInBot>),
    File(PathBuf),
    Folder(PathBuf),
    Memory(Program),
}

impl BotSource {
    /// Finds a bot that is written as [`Plan::bot`](crate::Plan::bot) takes it.
    pub fn parse(bot: &str) -> Result<Self> {
        Self::written(&Located::direct(bot), None)
    }

    /// What the bot is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads the bot, and first builds a folder whose source has changed. `game` chooses among house bots of one name.
    pub fn program(&self, host: &Host, game: &str) -> Result<Program> {
        if let Some(name) = &self.hides_folder {
            host.observer().warning(&format!("{name} means the house bot; write ./{name} for the folder of that name"));
        }
        match &self.origin {
            Origin::House(bots) => Ok(bots.iter().find(|bot| bot.game == game).unwrap_or(&bots[0]).program()),
            Origin::File(path) => {
                let program = host.identify(read_program(path)?)?;
                match self.folder().filter(|_| program.runtime().is_some()) {
                    Some(folder) => Ok(building::build(host, folder, Rebuild::IfStale)?.program),
                    None => Ok(program),
                }
            }
            Origin::Folder(folder) => Ok(building::build(host, folder, Rebuild::IfStale)?.program),
            Origin::Memory(program) => host.identify(program.clone()),
        }
    }

    /// Whether writing to `path` would replace this bot.
    pub fn is_stored_at(&self, path: &Path) -> bool {
        matches!(&self.origin, Origin::File(own) if files::is_same(own, path))
    }

    /// Internal: a text that changes whenever the bot's files are saved with a change. It builds nothing.
    #[doc(hidden)]
    pub fn revision(&self) -> String {
        let revision = match (self.folder(), &self.origin) {
            (Some(folder), _) => Builder::from_env().and_then(|builder| builder.revision(folder)).ok(),
            (None, Origin::File(path)) => path.metadata().ok().map(|it| format!("{:?} {}", it.modified(), it.len())),
            (None, _) => None,
        };
        revision.unwrap_or_default()
    }

    /// What its `bout.toml` says, if it is a bot's folder or the main script in one.
    pub(crate) fn manifest(&self) -> Option<Manifest> {
        Manifest::read(self.folder()?).ok()
    }

    fn folder(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Folder(folder) => Some(folder),
            Origin::File(file) => building::folder_of_script(file),
            Origin::House(_) | Origin::Memory(_) => None,
        }
    }

    pub(crate) fn planned(bot: &Located<PlannedBot>, game: Option<&Game>) -> Result<Self> {
        match &bot.value {
            PlannedBot::Written(text) => bot.locate(Self::written(&bot.with(text), game)),
            PlannedBot::Program { name, program } => Ok(Self::new(name, Origin::Memory(program.clone()))),
        }
    }

    pub(crate) fn new(name: &str, origin: Origin) -> Self {
        Self { name: name.into(), origin, house_name: name.into(), hides_folder: None }
    }

    /// How a command line names it, without `NAME=`.
    pub(crate) fn argument(&self) -> String {
        match &self.origin {
            Origin::House(bots) => bots[0].name.into(),
            Origin::File(path) | Origin::Folder(path) => {
                Path::new(".").join(path.strip_prefix(".").unwrap_or(path)).display().to_string()
            }
            Origin::Memory(_) => self.house_name.clone(),
        }
    }

    /// Whether its `bout.toml` says that it is for a custom game.
    pub(crate) fn is_for_custom_game(&self) -> bool {
        self.folder().is_some_and(|folder| Manifest::custom(folder).is_ok_and(|keys| keys.is_some()))
    }

    /// What an error about it begins with.
    pub(crate) fn label(&self) -> String {
        match &self.origin {
            Origin::House(bots) => format!("the house bot {}", bots[0].name),
            Origin::File(path) => path.display().to_string(),
            Origin::Folder(folder) => building::source_path(folder).display().to_string(),
            Origin::Memory(_) => format!("the bot {:?}", self.name),
        }
    }

    /// Names and paths may both contain `=`, so the text is split at the first one that leaves a bot.
    fn written(bot: &Located<&str>, game: Option<&Game>) -> Result<Self> {
        let text = bot.value;
        let named = || {
            let mut splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
            splits.find_map(|(name, rest)| {
                Some(Self { name: name.trim().into(), ..Self::find(&bot.with(rest.trim()), game)? })
            })
        };
        let found = Self::find(bot, game).or_else(named);
        found.ok_or_else(|| not_found(&bot.with(text.rsplit('=').next().unwrap_or(text)), game))
    }

    /// A custom game has its own house bots, and those of a built-in game only if it has that game's name.
    fn find(bot: &Located<&str>, game: Option<&Game>) -> Option<Self> {
        let custom = game.filter(|game| game.is_custom());
        let mut built_in = house::named(bot.value);
        built_in.retain(|bot| custom.is_none_or(|game| game.name() == bot.game));
        let built_in = built_in.first().map(|first| Self::new(first.name, Origin::House(built_in.clone())));
        let path = bot.path(bot.value);
        if let Some(house_bot) = custom.and_then(|game| game.own_bot(bot.value)).or(built_in) {
            let is_other = |folder: Option<&Path>| folder.is_none_or(|folder| !files::is_same(folder, &path));
            let hides_folder = path.join(MANIFEST).is_file() && is_other(house_bot.folder());
            return Some(Self { hides_folder: hides_folder.then(|| bot.value.into()), ..house_bot });
        }
        let is_folder = path.metadata().ok().filter(|_| !bot.value.is_empty() && climbs_real_folders(&path))?.is_dir();
        let name = match (is_folder, path.file_name()) {
            (false, _) => path.file_stem().map(ToOwned::to_owned),
            (true, Some(name)) => Some(name.to_owned()),
            // `.` and `..` have no name of their own.
            (true, None) => path.canonicalize().unwrap_or_default().file_name().map(ToOwned::to_owned),
        };
        let origin = if is_folder { Origin::Folder(path) } else { Origin::File(path) };
        Some(Self::new(&name.unwrap_or_default().to_string_lossy(), origin))
    }
}

/// Windows drops a folder before `..` without looking for it, which would turn `new=../../bot` into the path `bot`.
fn climbs_real_folders(path: &Path) -> bool {
    let mut left = path.ancestors().filter(|ancestor| ancestor.ends_with("..")).filter_map(Path::parent);
    left.all(|folder| Path::new(".").join(folder).is_dir())
}

fn read_program(path: &Path) -> Result<Program> {
    // One byte past the cap is enough for admission to refuse it, however large the file is.
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BOT_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| bout_store::StoreError::io(path, &error))?;
    Ok(Program::of_file(&path.file_name().unwrap_or_default().to_string_lossy(), bytes))
}

fn not_found(bot: &Located<&str>, game: Option<&Game>) -> Error {
    let path = bot.path(bot.value);
    let neighbour = similar_bot(&path);
    if bot.value.contains(['/', '\\', '.']) {
        let advice = neighbour.map_or("check the path".into(), |found| format!("did you mean {}?", found.display()));
        return Error::input(format!("there is no such file or folder; {advice}")).about(path.display());
    }
    if let Some(found) = neighbour {
        return Error::input(format!("there is no bot {:?}; did you mean {}?", bot.value, found.display()));
    }
    let mut names: Vec<_> = match game.filter(|game| game.is_custom()) {
        Some(game) => game.own_bot_names().collect(),
        None => BUILT_IN_BOTS.iter().map(|bot| bot.name).collect(),
    };
    names.sort_unstable();
    names.dedup();
    let unknown = text::unknown("house bot", bot.value, names);
    Error::input(format!("{unknown}, or give a .wasm file, a .py or .js script or a bot's folder"))
}

/// A bot's file or folder beside `path`, whose name is nearly the same with or without its extension.
fn similar_bot(path: &Path) -> Option<PathBuf> {
    let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let is_bot = |path: &PathBuf| {
        let name = path.to_string_lossy().to_ascii_lowercase();
        name.ends_with(".wasm") || ProgramKind::of_file(&name) == ProgramKind::Script || path.join(MANIFEST).is_file()
    };
    let mut bots: Vec<_> = folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_bot).collect();
    bots.sort();
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let stems: Vec<_> = bots.iter().map(|bot| stem(bot)).collect();
    let nearest = text::nearest(&stem(path), &stems)?;
    bots.into_iter().find(|bot| stem(bot) == nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_before_a_path_is_not_a_folder_to_climb_out_of() {
        let climbs = |path: &str| climbs_real_folders(Path::new(path));
        assert_eq!(["new=../../bot", "new=src/../bot"].map(climbs), [false; 2]);
        assert_eq!(["../../bot", "src/../bot", "bot"].map(climbs), [true; 3]);
    }
}
