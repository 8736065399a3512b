//! Reading and writing whole files, with errors that name the path.

use std::{fs, io::Read, path::Path};

use bout_core::{short_bytes, text};
use bout_store::StoreError;

use crate::error::{Context, Error, Result, ensure};

/// Reads a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| StoreError::io(path, &error))?)
}

/// Reads a file or a pipe that may not be larger than `max_bytes`.
#[doc(hidden)]
pub fn read_up_to(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    read.map_err(|error| StoreError::io(path, &error))?;
    ensure!(bytes.len() as u64 <= max_bytes, "{} has over {}; make it smaller", path.display(), short_bytes(max_bytes));
    Ok(bytes)
}

/// As [`read_up_to`], in a folder that may be untrusted.
pub(crate) fn read_inside(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    bout_files::check_regular(path).map_err(|error| StoreError::io(path, &error))?;
    read_up_to(path, max_bytes)
}

/// A file's text, the same however an editor saved it.
pub(crate) fn text_of(path: &Path, bytes: &[u8]) -> Result<String> {
    let text = text::decode(bytes).map_err(Error::input).context(path.display())?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Writes a file, and makes its folder if needed. A kill or a power cut leaves either the old file or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    Ok(folder.and_then(|()| bout_files::write_atomically(path, bytes)).map_err(|error| StoreError::io(path, &error))?)
}

/// Writes a file that the user did not name, in a folder that may be untrusted. A link there is replaced, not followed.
pub(crate) fn write_inside(path: &Path, text: &str) -> Result<()> {
    Ok(bout_files::write_inside(path, text.as_bytes()).map_err(|error| StoreError::io(path, &error))?)
}

/// Whether two paths lead to one existing file.
pub fn is_same(first: &Path, second: &Path) -> bool {
    matches!((first.canonicalize(), second.canonicalize()), (Ok(first), Ok(second)) if first == second)
}
