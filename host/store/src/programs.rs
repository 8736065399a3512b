//! The bytes of the bots, a custom game and their runtimes, each in a file named by its digest.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

use bout_core::{Digest, GAME_EXTENSION, Program, ProgramKind, Runtime};
use bout_files::{read_regular, write_inside};
use bout_league::League;

use crate::StoreError;

/// Above the size of any bot, so that a huge file in a bot's place is quickly found to be another.
const MAX_BYTES: u64 = 256 << 20;

/// Git would otherwise change the line ends of scripts on Windows, and with them their digests.
const GIT_ATTRIBUTES: &str = "/bots/* -text\n/league.db* -text\n";

const FOLDER: &str = "bots";

/// What a league's folder has for a digest.
pub enum Found {
    Whole(Program),
    /// The file is there, with other bytes.
    Altered(PathBuf),
    Missing(PathBuf),
}

impl Found {
    /// For uses that can't go on without the bot.
    pub fn program(self) -> Result<Program, StoreError> {
        match self {
            Self::Whole(program) => Ok(program),
            Self::Altered(path) => Err(StoreError::Damaged(format!("{} was changed", path.display()))),
            Self::Missing(path) => Err(StoreError::Refused(format!("{} is missing; put it back", path.display()))),
        }
    }
}

/// A program that a league's folder should have.
#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub digest: Digest,
    pub kind: ProgramKind,
    pub runtime: Option<&'static Runtime>,
    pub is_game: bool,
}

impl Stored {
    pub fn component(digest: Digest) -> Self {
        Self { digest, kind: ProgramKind::Component, runtime: None, is_game: false }
    }

    /// None for a built-in game.
    pub fn game(league: &League) -> Option<Self> {
        let runtime = league.layout().referee_runtime.and_then(|digest| Runtime::find(digest).ok());
        league.layout().game_sha256.map(|digest| Self { runtime, is_game: true, ..Self::component(digest) })
    }

    /// Within a league's folder.
    pub fn file_name(self) -> PathBuf {
        file_name(self.digest, if self.is_game { GAME_EXTENSION } else { self.kind.extension_on(self.runtime) })
    }
}

pub(crate) fn read(league: &Path, stored: Stored) -> Result<Found, StoreError> {
    let Stored { digest, kind, runtime, is_game } = stored;
    let path = league.join(stored.file_name());
    let bytes = match read_regular(&path, MAX_BYTES) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Missing(path)),
        Err(error) => return Err(StoreError::io(&path, &error)),
    };
    let as_stored = |bytes: &[u8]| {
        let program =
            if is_game { Program::of_game(bytes, runtime) } else { Program::new(kind, bytes).on_runtime(runtime) };
        (program.digest() == digest).then_some(program)
    };
    // The digest says whether a script's first line ends were found again, so this accepts no other script.
    let with_other_line_ends = || {
        let unix = str::from_utf8(&bytes).ok().filter(|_| kind == ProgramKind::Script)?.replace("\r\n", "\n");
        as_stored(unix.as_bytes()).or_else(|| as_stored(unix.replace('\n', "\r\n").as_bytes()))
    };
    Ok(as_stored(&bytes).or_else(with_other_line_ends).map_or(Found::Altered(path), Found::Whole))
}

/// Writes programs and their runtimes. It also puts back a lost or changed file.
#[derive(Default)]
pub(crate) struct Shelf {
    /// The runtimes whose files are known to be whole. They are large, and a ladder adds its bots one at a time.
    whole_runtimes: BTreeSet<Digest>,
}

impl Shelf {
    pub fn put(&mut self, league: &Path, program: &Program) -> Result<(), StoreError> {
        write(league, program)?;
        if let Some(runtime) = program.runtime().filter(|runtime| !self.whole_runtimes.contains(&runtime.digest)) {
            write_runtime(league, runtime)?;
            self.whole_runtimes.insert(runtime.digest);
        }
        Ok(())
    }
}

/// Where a league's folder keeps a program.
pub fn program_path(league: &Path, program: &Program) -> PathBuf {
    league.join(file_name(program.digest(), program.extension()))
}

fn write(league: &Path, program: &Program) -> Result<(), StoreError> {
    let path = program_path(league, program);
    if read_regular(&path, MAX_BYTES).is_ok_and(|stored| stored == program.bytes()) {
        return Ok(());
    }
    let written = fs::create_dir_all(league.join(FOLDER)).and_then(|()| write_inside(&path, program.bytes()));
    written.map_err(|error| StoreError::io(&path, &error))
}

/// A runtime is large, so one that is there is not unpacked to be compared.
fn write_runtime(league: &Path, runtime: &Runtime) -> Result<(), StoreError> {
    match read(league, Stored::component(runtime.digest)) {
        Ok(Found::Whole(_)) => Ok(()),
        _ => write(league, &Program::new(ProgramKind::Component, bout_scripts::component(runtime))),
    }
}

/// Leaves a `.gitattributes` that is there as it is.
pub(crate) fn protect_from_git(league: &Path) -> Result<(), StoreError> {
    let path = league.join(".gitattributes");
    match path.symlink_metadata() {
        Ok(_) => Ok(()),
        Err(_) => write_inside(&path, GIT_ATTRIBUTES.as_bytes()).map_err(|error| StoreError::io(&path, &error)),
    }
}

fn file_name(digest: Digest, extension: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{digest}.{extension}"))
}
