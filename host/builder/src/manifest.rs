//! `bout.toml`, the file that makes a folder a bot.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::files;

pub const MANIFEST: &str = "bout.toml";
/// Where a new bot gets its copy of the SDK.
pub(crate) const SDK_FOLDER: &str = "bout-sdk";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub language: String,
    pub game: String,
    pub about: Option<String>,
    /// The SDK's folder, relative to the bot's.
    pub sdk: Option<String>,
    /// Other files and folders that the build reads.
    #[serde(default)]
    pub watch: Vec<String>,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let (path, shown) = (folder.join(MANIFEST), folder.display());
        ensure!(!folder.is_file(), "{shown} is a file; give the bot's folder, the one that contains {MANIFEST}");
        ensure!(folder.is_dir(), "there is no folder {shown}; `bout new` makes a bot's folder");
        ensure!(path.is_file(), "{shown} is not a bot's folder: it has no {MANIFEST}; `bout new` makes one");
        let text = files::read_text(&path)?;
        let manifest: Self = toml::from_str(&text).with_context(|| format!("{} is not valid", path.display()))?;
        Ok(Self { game: manifest.game.trim().to_ascii_lowercase(), ..manifest })
    }

    pub(crate) fn sdk(&self) -> &str {
        self.sdk.as_deref().unwrap_or(SDK_FOLDER)
    }
}
