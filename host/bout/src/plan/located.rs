//! A value together with where it was written. Errors name that place, and relative paths start from it.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub value: T,
    /// A file's folder, and a place such as "league.toml, line 3". None for a value that is not from a file.
    origin: Option<(PathBuf, String)>,
}

impl<T> Located<T> {
    /// A value that the caller gave directly.
    pub fn direct(value: T) -> Self {
        Self { value, origin: None }
    }

    pub fn in_file(value: T, file: &Path, place: String) -> Self {
        Self { value, origin: Some((file.parent().unwrap_or(file).into(), place)) }
    }

    /// Another value from the same place.
    pub fn with<U>(&self, value: U) -> Located<U> {
        Located { value, origin: self.origin.clone() }
    }

    /// Puts the file and the line before an error.
    pub fn locate<U>(&self, result: Result<U, impl Into<Error>>) -> Result<U> {
        result.map_err(|error| match &self.origin {
            Some((_, place)) => error.into().about(place),
            None => error.into(),
        })
    }

    /// A path in a file starts from that file's folder, and may have been written on Windows.
    pub fn path(&self, path: &str) -> PathBuf {
        self.origin.as_ref().map_or_else(|| path.into(), |(folder, _)| folder.join(path.replace('\\', "/")))
    }
}
