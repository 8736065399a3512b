//! Files that survive a kill or a power cut, folder locks, and reading files that may be untrusted.
//!
//! Internal to bout. The supported API is the `bout` crate.

mod lock;
mod private;

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

pub use lock::FolderLock;
pub use private::{create_private_file, create_private_folder};

/// Leaves the old file or the new one, whenever the process is killed or the power fails.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a link is written through, never replaced.
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    // Made by hand so that it gets the usual permissions, not a temporary file's private ones.
    let mut file = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_name(path)
}

/// As [`write_atomically`], in a folder that may be a stranger's: a link or a pipe is replaced, not written through.
pub fn write_inside(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        fs::remove_file(path)?;
    }
    write_atomically(path, bytes)
}

/// Waits until the disk has the folder entry of a file that was just made or renamed.
pub fn sync_name(path: &Path) -> io::Result<()> {
    // Windows can't open a folder as a file, and has no need to.
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}

/// The first `max_bytes` of a regular file. Opening a pipe or a device in its place could wait for ever.
pub fn read_regular(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    check_regular(path)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fails for a pipe, a device or a folder.
pub fn check_regular(path: &Path) -> io::Result<()> {
    match path.metadata()?.is_file() {
        true => Ok(()),
        false => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file")),
    }
}

/// Takes a missing file for success.
pub fn unless_absent(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
