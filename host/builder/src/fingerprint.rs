//! The content of all that a build reads. It decides whether a bot is stale; no file's time does.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::custom::Target;
use crate::{Language, Manifest, adapter, component, tree};

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// The recipe, a custom game's WIT, and what the builder itself adds to a bot.
    method: String,
    /// By path, relative to the bot's folder.
    files: BTreeMap<String, String>,
}

impl Fingerprint {
    pub fn take(folder: &Path, manifest: &Manifest, language: &Language, custom: Option<&Target>) -> Result<Self> {
        let mut paths = inputs_under(folder, language)?;
        paths.extend(watched(folder, manifest.sdk.iter().chain(&manifest.watch), language)?);
        let mut files = BTreeMap::new();
        for path in paths {
            let (mut hasher, file) = (Sha256::new(), folder.join(&path));
            match File::open(&file).and_then(|mut file| io::copy(&mut file, &mut hasher)) {
                Ok(_) => drop(files.insert(path, format!("{:x}", hasher.finalize()))),
                // An editor's temporary file, gone since it was listed.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error).with_context(|| format!("cannot read {}", file.display())),
            }
        }
        let mut method = vec![env!("CARGO_PKG_VERSION").as_bytes(), language.recipe_text(), adapter::WAT.as_bytes()];
        method.extend(component::WIT.iter().map(|&(_, text)| text));
        method.extend(custom.iter().flat_map(|it| &it.wit.files).map(|(_, text)| text.as_bytes()));
        Ok(Self { method: digest(&method.concat()), files })
    }

    /// Gives the present time to each file that changed since `earlier` but looks no newer than that build, as one
    /// restored from a backup does. A compiler that goes by file times would otherwise keep its old output.
    pub fn touch_backdated(&self, folder: &Path, earlier: &Self, built_at: SystemTime) {
        let changed = self.files.iter().filter(|&(path, digest)| earlier.files.get(path) != Some(digest));
        for path in changed.map(|(path, _)| folder.join(path)) {
            if path.metadata().and_then(|it| it.modified()).is_ok_and(|modified| modified <= built_at) {
                // Someone else's file cannot be touched, and is still worth building.
                let file = File::options().read(true).write(cfg!(windows)).open(path);
                let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
            }
        }
    }
}

/// The files under `folder` that a build may read.
pub fn inputs_under(folder: &Path, language: &Language) -> Result<Vec<String>> {
    let ours = |name: &str| matches!(name, crate::build::STATE_FOLDER | ".git") || name.starts_with("bout-league");
    Ok(tree::files_under(folder, &|name| ours(name) || language.recipe.ignore.matches(name))?)
}

/// The files that `names` stand for, which are files and folders relative to `folder`.
pub fn watched<'a>(
    folder: &Path,
    names: impl IntoIterator<Item = &'a String>,
    language: &Language,
) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for name in names {
        let path = folder.join(name);
        if path.is_file() {
            paths.push(name.clone());
        } else {
            let inside = inputs_under(&path, language).with_context(|| format!("bout.toml names {name:?}"))?;
            paths.extend(inside.iter().map(|file| format!("{name}/{file}")));
        }
    }
    Ok(paths)
}

pub fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
