//! A value together with where it was typed, which errors name and paths start from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

#[derive(Clone)]
pub struct Typed<T> {
    pub value: T,
    /// A file's folder, and "league.toml, line 3". None for a flag.
    origin: Option<(PathBuf, String)>,
}

impl<T> Typed<T> {
    pub fn flag(value: T) -> Self {
        Self { value, origin: None }
    }

    pub(super) fn in_file(value: T, file: &Path, place: String) -> Self {
        Self { value, origin: Some((file.parent().unwrap_or(file).into(), place)) }
    }

    /// Another value from the same place.
    pub(super) fn with<U>(&self, value: U) -> Typed<U> {
        Typed { value, origin: self.origin.clone() }
    }

    /// Puts the file and the line before an error.
    pub(super) fn locate<U>(&self, result: Result<U>) -> Result<U> {
        match &self.origin {
            Some((_, place)) => result.with_context(|| place.clone()),
            None => result,
        }
    }

    /// A path in a file starts from that file's folder, and may have been written on Windows.
    pub(super) fn path(&self, path: &str) -> PathBuf {
        self.origin.as_ref().map_or_else(|| path.into(), |(folder, _)| folder.join(path.replace('\\', "/")))
    }
}
