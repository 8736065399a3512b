//! Reading and writing files, with errors that name the path.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use bout_core::text;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    text::decode(&read(path)?).ok().with_context(|| format!("{} is not text; save it as UTF-8", path.display()))
}

/// Makes the file's folder too.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    if let Some(parent) = path.parent() {
        make_folder(parent)?;
    }
    fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

pub fn remove_if_there(path: &Path) -> Result<()> {
    bout_files::unless_absent(fs::remove_file(path)).with_context(|| format!("cannot remove {}", path.display()))
}

/// Absolute, since build steps run in another folder. An empty variable counts as unset.
pub fn folder_from_env(variable: &str) -> Result<Option<PathBuf>> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    value.map(std::path::absolute).transpose().with_context(|| format!("{variable} is not a usable path"))
}
