//! Makes a new bot's folder from a language's starter and library.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::language::COMMON_STARTER;
use crate::manifest::{MANIFEST, SDK_FOLDER};
use crate::{Builder, Language, files};

#[derive(Debug)]
pub struct Created {
    pub language: String,
    pub game: String,
    /// The file to edit first.
    pub start_at: PathBuf,
    /// Relative to the bot's folder.
    pub files: Vec<String>,
    pub note: Option<String>,
}

impl Builder {
    /// The folder may exist, but if it has any file that the bot needs, nothing is written.
    pub fn create(&self, folder: &Path, language: &str, game: &str) -> Result<Created> {
        let language = self.languages.get(language)?;
        let games = language.games();
        let Some(&game) = games.iter().find(|known| known.eq_ignore_ascii_case(game.trim())) else {
            bail!("{} has no starter for a game {game:?}; choose from {}", language.title(), games.join(", "));
        };
        ensure!(!folder.as_os_str().is_empty(), "the new bot's folder needs a name");
        let contents = contents(language, game, &package_name(folder));

        if let Some(taken) = contents.keys().find_map(|file| obstacle(&folder.join(file))) {
            bail!("{} already exists, so nothing was written; choose another folder for the new bot", taken.display());
        }
        for (file, content) in &contents {
            let path = folder.join(file);
            files::make_folder(path.parent().unwrap_or(folder))?;
            let written = File::create_new(&path).and_then(|mut file| file.write_all(content));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Created {
            language: language.name().to_owned(),
            game: game.to_owned(),
            start_at: folder.join(&language.recipe.start_at),
            files: contents.into_keys().collect(),
            note: language.recipe.note.clone(),
        })
    }
}

fn contents(language: &Language, game: &str, name: &str) -> BTreeMap<String, Vec<u8>> {
    let library = language.files_in("library").map(|(path, content)| (format!("{SDK_FOLDER}/{path}"), content));
    let starter = |name| language.files_in(&format!("starters/{name}")).map(|(path, content)| (path.into(), content));
    let fill = |(path, content): (String, &[u8])| match path.strip_suffix(".template") {
        Some(path) => {
            let text = String::from_utf8_lossy(content).replace("{{name}}", name).replace("{{game}}", game);
            (path.to_owned(), text.into_bytes())
        }
        None => (path, content.to_vec()),
    };
    let manifest = format!("language = {:?}\ngame = {game:?}\n", language.name());
    let files = library.chain(starter(COMMON_STARTER)).chain(starter(game)).map(fill);
    files.chain([(MANIFEST.to_owned(), manifest.into_bytes())]).collect()
}

/// What stands in the way of a new file at `path`: anything of that name, or a file where it needs a folder.
fn obstacle(path: &Path) -> Option<PathBuf> {
    let there = |it: &&Path| it.symlink_metadata().is_ok();
    path.ancestors().filter(there).find(|&it| it == path || !it.is_dir()).map(Path::to_owned)
}

/// The folder's name in a form that every package manager takes.
fn package_name(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let mut words: Vec<_> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if !words.first().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_alphabetic())) {
        words.insert(0, "bot");
    }
    words.join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_plain_package_name() {
        for (folder, name) in [("a/My Bot!", "my-bot"), ("2fast", "bot-2fast"), ("봇", "bot"), ("x_\"y\"/", "x-y")] {
            assert_eq!(package_name(Path::new(folder)), name);
        }
    }
}
