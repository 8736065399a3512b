//! Makes a new bot's folder from a language's starter and library.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bout_values::Dialect;

use crate::bindings::Values;
use crate::custom::{IGNORE_ALL, Sdk};
use crate::language::{COMMON_STARTER, custom_starter};
use crate::manifest::{MANIFEST, SDK_FOLDER};
use crate::recipe::Recipe;
use crate::{Builder, CustomGame, Language, Role, files};

const WIT_COPY: &str = "game.wit";

/// By path in the new folder.
type Contents = BTreeMap<String, Vec<u8>>;

/// The files of a new folder, before they are written.
#[derive(Debug)]
pub struct Starter {
    pub language: String,
    pub game: String,
    /// The file to edit first.
    pub start_at: String,
    pub contents: Contents,
    pub note: Option<String>,
}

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
        self.starter(folder, language, game)?.write(folder)
    }

    /// As [`create`](Self::create), for a bot or a referee of a custom game.
    pub fn create_custom(&self, folder: &Path, language: &str, game: &CustomGame) -> Result<Created> {
        self.custom_starter(folder, language, game)?.write(folder)
    }

    /// Of `folder`, only the name is used.
    pub fn starter(&self, folder: &Path, language: &str, game: &str) -> Result<Starter> {
        let language = self.languages.get(language)?;
        let games = language.games();
        let Some(&game) = games.iter().find(|known| known.eq_ignore_ascii_case(game.trim())) else {
            bail!("{} has no starter for a game {game:?}; choose from {}", language.title(), games.join(", "));
        };
        let sdk = language.files_in("library").map(|(path, content)| (path.to_owned(), content.to_vec()));
        let mut contents = contents(language, sdk, game, &common_values(folder, game));
        contents.insert(MANIFEST.into(), manifest(language, game, &[]));
        Ok(Starter::new(language, &language.recipe, game, contents))
    }

    pub fn custom_starter(&self, folder: &Path, language: &str, game: &CustomGame) -> Result<Starter> {
        let &CustomGame { wit, role, wit_path, .. } = game;
        let language = self.languages.get(language)?;
        if !language.has_custom_starter(role) {
            let able = self.languages.iter().filter(|it| it.has_custom_starter(role));
            let (title, able) = (language.title(), able.map(Language::name).collect::<Vec<_>>().join(", "));
            bail!("{title} has no starter for a custom game's {}; choose from {able}", role.name());
        }
        let custom = language.custom()?;
        let example = wit.types.command.read(game.example, Dialect::Json);
        let example =
            example.map_err(|mismatch| anyhow!("the example is not a command of {}: {mismatch}", wit.name))?;
        let mut values = common_values(folder, &wit.name);
        if let Some(generator) = custom.generator {
            values.extend((generator.values)(&CustomGame { example: &example, ..*game })?);
        }

        let ignored = wit_path.map(|_| (IGNORE_ALL.0.to_owned(), IGNORE_ALL.1.into()));
        let sdk = Sdk::new(language, wit, role)?.into_files().chain(ignored);
        let mut contents = contents(language, sdk, custom_starter(role), &values);
        let mut keys = vec![("wit", wit_path.unwrap_or(WIT_COPY))];
        keys.extend((role != Role::Bot).then_some(("role", role.name())));
        contents.insert(MANIFEST.into(), manifest(language, &wit.name, &keys));
        if wit_path.is_none() {
            contents.insert(WIT_COPY.into(), wit.text.clone().into_bytes());
        }
        Ok(Starter::new(language, &custom.recipe, &wit.name, contents))
    }
}

impl Starter {
    fn new(language: &Language, recipe: &Recipe, game: &str, contents: Contents) -> Self {
        let Recipe { start_at, note, .. } = recipe;
        Self {
            language: language.name().into(),
            game: game.into(),
            start_at: start_at.clone(),
            contents,
            note: note.clone(),
        }
    }

    /// As [`Builder::create`].
    pub fn write(self, folder: &Path) -> Result<Created> {
        let Self { language, game, start_at, contents, note } = self;
        ensure!(!folder.as_os_str().is_empty(), "the new bot's folder needs a name");
        if let Some(taken) = contents.keys().find_map(|file| obstacle(&folder.join(file))) {
            bail!("{} already exists, so nothing was written; choose another folder for the new bot", taken.display());
        }
        for (file, content) in &contents {
            let path = folder.join(file);
            files::make_folder(path.parent().unwrap_or(folder))?;
            let written = File::create_new(&path).and_then(|mut file| file.write_all(content));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Created { language, game, start_at: folder.join(start_at), files: contents.into_keys().collect(), note })
    }
}

fn common_values(folder: &Path, game: &str) -> Values {
    vec![("name", package_name(folder)), ("game", game.to_owned())]
}

fn contents(
    language: &Language,
    sdk: impl Iterator<Item = (String, Vec<u8>)>,
    starter: &str,
    values: &Values,
) -> Contents {
    let sdk = sdk.map(|(path, content)| (format!("{SDK_FOLDER}/{path}"), content));
    let starters = [COMMON_STARTER, starter].into_iter().flat_map(|it| language.files_in(&format!("starters/{it}")));
    let finish = |(path, content): (String, Vec<u8>)| match path.strip_suffix(".template") {
        Some(path) => (path.to_owned(), fill(&String::from_utf8_lossy(&content), values).into_bytes()),
        None => (path, content),
    };
    sdk.chain(starters.map(|(path, content)| (path.to_owned(), content.to_vec()))).map(finish).collect()
}

/// Replaces each known `{{key}}`. Values are never read again, since a game's texts may contain braces.
fn fill(template: &str, values: &Values) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some(at) = rest.find("{{") {
        let known = values
            .iter()
            .find_map(|(key, value)| Some((value.as_str(), rest[at + 2..].strip_prefix(key)?.strip_prefix("}}")?)));
        let (value, after) = known.unwrap_or(("{", &rest[at + 1..]));
        filled.extend([&rest[..at], value]);
        rest = after;
    }
    filled + rest
}

fn manifest(language: &Language, game: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let keys = [("language", language.name()), ("game", game)];
    let line = |&(key, value): &(&str, &str)| format!("{key} = {}\n", toml::Value::from(value));
    let simd = language.recipe.simd.as_ref().map(|_| "simd = true\n".into());
    keys.iter().chain(more).map(line).chain(simd).collect::<String>().into_bytes()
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
