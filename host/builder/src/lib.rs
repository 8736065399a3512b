//! Makes bots' folders and builds them into components.
//!
//! Outside `bindings`, this crate knows no language by name. Each is a folder with a recipe, as `guest-sdk/README.md` describes.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod adapter;
mod bindings;
mod build;
mod component;
mod create;
mod custom;
mod files;
mod fingerprint;
mod language;
mod manifest;
mod micromamba;
mod names;
mod placeholders;
mod recipe;
mod script_folder;
mod setup;
mod toolchains;
mod tree;
mod update;
mod wrong_game;

use std::path::PathBuf;

use anyhow::Result;

pub use build::{Built, Form, Rebuild};
pub use component::wrap;
pub use create::{Created, Starter};
pub use custom::{CustomGame, Role};
pub use language::{Language, Languages};
pub use manifest::{CustomKeys, MANIFEST, Manifest};
pub use script_folder::{ScriptFolder, keep_built};
pub use setup::Fetch;
pub use toolchains::{Diagnosis, Health, Toolchains};

/// The languages, and the tools to build them with.
pub struct Builder {
    pub languages: Languages,
    pub toolchains: Toolchains,
    /// Holds each language's `{cache}`.
    pub cache: PathBuf,
}

impl Builder {
    /// Honours `BOUT_SDK_DIR`, `BOUT_TOOLCHAINS` and `BOUT_CACHE_DIR`.
    pub fn from_env() -> Result<Self> {
        let languages = match files::folder_from_env("BOUT_SDK_DIR")? {
            Some(folder) => Languages::read(&folder)?,
            None => Languages::embedded()?,
        };
        let own = |base: Option<PathBuf>| base.unwrap_or_else(std::env::temp_dir).join("bout");
        let toolchains = files::folder_from_env("BOUT_TOOLCHAINS")?;
        let toolchains = Toolchains::new(toolchains.unwrap_or_else(|| own(dirs::data_local_dir()).join("toolchains")));
        let cache = files::folder_from_env("BOUT_CACHE_DIR")?.unwrap_or_else(|| own(dirs::cache_dir())).join("build");
        Ok(Self { languages, toolchains, cache })
    }
}
