//! The bots' bytes, each in a file named by its digest.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bout_core::{Digest, Program, ProgramKind};

use crate::StoreError;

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

pub(crate) fn read(league: &Path, digest: Digest, kind: ProgramKind) -> Result<Found, StoreError> {
    let path = path(league, digest, kind);
    match fs::read(&path).map(|bytes| Program::new(kind, bytes)) {
        Ok(program) if program.digest() == digest => Ok(Found::Whole(program)),
        Ok(_) => Ok(Found::Altered(path)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Found::Missing(path)),
        Err(error) => Err(StoreError::io(&path, &error)),
    }
}

/// Also puts back a file that was lost or changed.
pub(crate) fn write(league: &Path, program: &Program) -> Result<(), StoreError> {
    let path = path(league, program.digest(), program.kind);
    if fs::read(&path).is_ok_and(|stored| stored == program.bytes()) {
        return Ok(());
    }
    let written = fs::create_dir_all(league.join(FOLDER)).and_then(|()| write_atomically(&path, program.bytes()));
    written.map_err(|error| StoreError::io(&path, &error))
}

fn path(league: &Path, digest: Digest, kind: ProgramKind) -> PathBuf {
    league.join(FOLDER).join(format!("{digest}.{}", kind.extension()))
}

/// Leaves the old file or the new one, whenever the process is killed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a link is written through, never replaced.
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made by hand so that it gets the usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
