//! `bout.toml`, the file that makes a folder a bot.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{Role, files};

pub const MANIFEST: &str = "bout.toml";
/// Where a new bot gets its copy of the SDK.
pub(crate) const SDK_FOLDER: &str = "bout-sdk";

/// The keys of every folder. [`Manifest::custom`] gives those of a custom game.
#[derive(Debug, Deserialize)]
#[serde(from = "Keys")]
pub struct Manifest {
    pub language: String,
    pub game: String,
    pub about: Option<String>,
    /// The SDK's folder, relative to the bot's.
    pub sdk: Option<String>,
    /// Other files and folders that the build reads.
    pub watch: Vec<String>,
}

/// What a folder for a custom game has besides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomKeys {
    /// The game's WIT file, joined to the folder's path.
    pub wit: PathBuf,
    pub role: Role,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    language: String,
    game: String,
    about: Option<String>,
    sdk: Option<String>,
    #[serde(default)]
    watch: Vec<String>,
    wit: Option<String>,
    role: Option<Role>,
    #[serde(default)]
    simd: bool,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let manifest = Self::from(Keys::read(folder)?);
        Ok(Self { game: manifest.game.trim().to_ascii_lowercase(), ..manifest })
    }

    /// None if the folder is for a built-in game.
    pub fn custom(folder: &Path) -> Result<Option<CustomKeys>> {
        let Keys { wit, role, .. } = Keys::read(folder)?;
        Ok(wit.map(|wit| CustomKeys { wit: folder.join(wit), role: role.unwrap_or(Role::Bot) }))
    }

    /// Whether the compiler may use vector instructions. They change a bot's fuel, so no folder gets them unasked.
    pub(crate) fn wants_simd(folder: &Path) -> Result<bool> {
        Ok(Keys::read(folder)?.simd)
    }

    pub(crate) fn sdk(&self) -> &str {
        self.sdk.as_deref().unwrap_or(SDK_FOLDER)
    }
}

impl Keys {
    fn read(folder: &Path) -> Result<Self> {
        let (path, shown) = (folder.join(MANIFEST), folder.display());
        ensure!(!folder.is_file(), "{shown} is a file; give the bot's folder, the one that contains {MANIFEST}");
        ensure!(folder.is_dir(), "there is no folder {shown}; `bout new` makes a bot's folder");
        ensure!(path.is_file(), "{shown} is not a bot's folder: it has no {MANIFEST}; `bout new` makes one");
        let text = files::read_text(&path)?;
        Self::parse(&text).with_context(|| format!("{} is not valid", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let keys: Self = toml::from_str(text)?;
        ensure!(
            keys.wit.is_some() || keys.role != Some(Role::Referee),
            "a referee needs its game's WIT; add wit = \"../game.wit\""
        );
        ensure!(
            keys.wit.is_none() || keys.sdk.is_none(),
            "a custom game's SDK is generated in {SDK_FOLDER}, so it can't be shared; remove `sdk`"
        );
        Ok(keys)
    }
}

impl From<Keys> for Manifest {
    fn from(Keys { language, game, about, sdk, watch, .. }: Keys) -> Self {
        Self { language, game, about, sdk, watch }
    }
}
