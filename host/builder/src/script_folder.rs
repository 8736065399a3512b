//! The files in the folder of a script that has no build, for whoever bundles them with it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::build::{STATE_FOLDER, refresh_script_sdk};
use crate::custom::{IGNORE_ALL, Target};
use crate::{Builder, MANIFEST, Manifest, files, fingerprint};

/// Paths are relative to the bot's folder, with `/`.
#[derive(Debug)]
pub struct ScriptFolder {
    pub main: String,
    /// The other files in the folder, without hidden ones and without the SDK.
    pub own: Vec<String>,
    /// The files that `watch` names.
    pub watched: Vec<String>,
}

impl Builder {
    /// None for a language that has a build.
    pub fn script_folder(&self, folder: &Path) -> Result<Option<ScriptFolder>> {
        let manifest = Manifest::read(folder)?;
        let language = self.languages.get(&manifest.language)?;
        let Some(main) = language.script() else { return Ok(None) };
        refresh_script_sdk(folder, language, Target::of(folder, &manifest)?.as_ref());
        let is_part = |file: &String| {
            let is_hidden = file.split('/').any(|name| name.starts_with('.') && name != "." && name != "..");
            let is_sdk = Path::new(file).starts_with(manifest.sdk().trim_start_matches("./"));
            !is_hidden && !is_sdk && file != main && file != MANIFEST
        };
        let own = fingerprint::inputs_under(folder, language)?.into_iter().filter(is_part).collect();
        let watched = fingerprint::watched(folder, &manifest.watch, language)?.into_iter().filter(is_part).collect();
        Ok(Some(ScriptFolder { main: main.into(), own, watched }))
    }
}

/// Writes a bundle to the folder's `.bout/`, under the name of its main file, and gives its path.
pub fn keep_built(folder: &Path, main: &Path, bundle: &[u8]) -> Result<PathBuf> {
    let state = folder.join(STATE_FOLDER);
    let path = state.join(main.file_name().unwrap_or_default());
    files::write(&state.join(IGNORE_ALL.0), IGNORE_ALL.1)?;
    files::write(&path, bundle).map(|()| path)
}
