//! Reading and writing whole files, with errors that name the path.

use std::{fs, path::Path};

use bout_store::StoreError;

use crate::error::Result;

/// Reads a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| StoreError::io(path, &error))?)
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
pub(crate) fn is_same(first: &Path, second: &Path) -> bool {
    matches!((first.canonicalize(), second.canonicalize()), (Ok(first), Ok(second)) if first == second)
}
