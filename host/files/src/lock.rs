//! Keeps two processes from writing one folder at the same time.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
};

use crate::{check_regular, unless_absent};

/// It is released when it is dropped, and when the process ends in any way.
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// The name of the file that is locked, inside the folder.
    pub const FILE: &str = ".lock";

    /// Waits until no other process has the folder.
    pub fn acquire(folder: &Path) -> io::Result<Self> {
        let file = open(folder)?;
        file.lock()?;
        Ok(Self { _file: file })
    }

    /// None if another process has the folder.
    pub fn try_acquire(folder: &Path) -> io::Result<Option<Self>> {
        let file = open(folder)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

fn open(folder: &Path) -> io::Result<File> {
    let path = folder.join(FolderLock::FILE);
    unless_absent(check_regular(&path))?;
    File::options().create(true).write(true).truncate(false).open(path)
}
