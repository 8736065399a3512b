//! Replaces a folder's copy of the SDK with this release's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::build::{STATE_FOLDER, lock};
use crate::custom::{Sdk, Target};
use crate::manifest::SDK_FOLDER;
use crate::{Builder, Language, MANIFEST, Manifest, files};

impl Builder {
    /// The old copy may have been edited, so it is moved and not deleted. Gives where to, or None if it was up to date.
    pub fn update_sdk(&self, folder: &Path) -> Result<Option<PathBuf>> {
        let manifest = Manifest::read(folder)?;
        let shared = manifest.sdk();
        ensure!(
            manifest.sdk.is_none(),
            "{} names the SDK {shared}, which other bots may share; update that, or remove `sdk`",
            folder.join(MANIFEST).display()
        );
        let language = self.languages.get(&manifest.language)?;
        let (sdk, state) = (folder.join(SDK_FOLDER), folder.join(STATE_FOLDER));
        let contents = current(language, Target::of(folder, &manifest)?.as_ref())?;
        let _lock = lock(&state)?;
        if has_all(&sdk, &contents) {
            return Ok(None);
        }
        let mut names = (1..).map(|number| state.join(format!("old-sdk-{number}")));
        let old = names.find(|name| !name.exists()).expect("the numbers never end");
        bout_files::unless_absent(fs::rename(&sdk, &old)).with_context(|| format!("cannot move {}", sdk.display()))?;
        contents.iter().try_for_each(|(path, content)| files::write(&sdk.join(path), content))?;
        Ok(Some(old))
    }
}

/// Whether a folder's own SDK lacks something of this release's.
pub(crate) fn is_outdated(folder: &Path, manifest: &Manifest, language: &Language, custom: Option<&Target>) -> bool {
    let sdk = folder.join(SDK_FOLDER);
    manifest.sdk.is_none() && current(language, custom).is_ok_and(|contents| !has_all(&sdk, &contents))
}

fn current(language: &Language, custom: Option<&Target>) -> Result<Vec<(String, Vec<u8>)>> {
    Ok(match custom {
        Some(Target { wit, role }) => Sdk::new(language, wit, *role)?.into_files().collect(),
        None => language.files_in("library").map(|(path, content)| (path.to_owned(), content.to_vec())).collect(),
    })
}

fn has_all(sdk: &Path, contents: &[(String, Vec<u8>)]) -> bool {
    contents.iter().all(|(path, content)| fs::read(sdk.join(path)).is_ok_and(|found| found == *content))
}
