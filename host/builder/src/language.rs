//! The languages: embedded in the binary, or read from a folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::recipe::{CustomRecipe, Packages, Recipe};
use crate::{Role, files, tree};

const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
const RECIPE: &str = "recipe.toml";
/// The starter that every game's is laid over.
pub(crate) const COMMON_STARTER: &str = "common";

/// The starter for any custom game.
pub(crate) fn custom_starter(role: Role) -> &'static str {
    match role {
        Role::Bot => "custom",
        Role::Referee => "referee",
    }
}

type Content = Cow<'static, [u8]>;
/// By their paths within a language's folder.
type Files = BTreeMap<String, Content>;

/// In the order of their names.
pub struct Languages(Vec<Language>);

pub struct Language {
    name: String,
    pub(crate) recipe: Recipe,
    recipe_text: String,
    files: Files,
}

impl Languages {
    pub fn embedded() -> Result<Self> {
        Self::from_files(EMBEDDED.iter().map(|&(path, content)| (path.to_owned(), content.into())))
    }

    /// Reads a folder laid out as `guest-sdk/` is.
    pub fn read(folder: &Path) -> Result<Self> {
        let read = |path: String| files::read(&folder.join(&path)).map(|content| (path, content.into()));
        let files = tree::language_files(folder)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        let languages = Self::from_files(files).with_context(|| format!("in {}", folder.display()))?;
        ensure!(!languages.0.is_empty(), "{} contains no language: no folder in it has a {RECIPE}", folder.display());
        Ok(languages)
    }

    fn from_files(files: impl IntoIterator<Item = (String, Content)>) -> Result<Self> {
        let mut folders = BTreeMap::<String, Files>::new();
        for (path, content) in files {
            if let Some((language, rest)) = path.split_once('/') {
                folders.entry(language.to_owned()).or_default().insert(rest.to_owned(), content);
            }
        }
        let recipes: BTreeMap<_, _> =
            folders.iter_mut().filter_map(|(name, files)| Some((name.clone(), files.remove(RECIPE)?))).collect();
        let mut languages = Vec::new();
        for (name, recipe) in &recipes {
            let parsed = Recipe::parse(recipe, |base| recipes.get(base).map(|recipe| &**recipe));
            let (recipe, recipe_text) = parsed.with_context(|| format!("{name}/{RECIPE} is not a valid recipe"))?;
            let mut files = Files::new();
            for place in &recipe.shares {
                files.extend(shared(&folders, place).with_context(|| format!("in {name}/{RECIPE}"))?);
            }
            files.extend(folders[name].clone());
            files.retain(|path, _| !path.split('/').any(|part| recipe.ignore.matches(part)));
            languages.push(Language { name: name.clone(), recipe, recipe_text, files });
        }
        Ok(Self(languages))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.0.iter()
    }

    pub fn get(&self, name: &str) -> Result<&Language> {
        self.iter().find(|language| language.name.eq_ignore_ascii_case(name.trim())).with_context(|| {
            let known: Vec<_> = self.iter().map(|it| format!("{} ({})", it.name, it.title())).collect();
            format!("there is no language {name:?}; choose from {}", known.join(", "))
        })
    }
}

/// The files at `place`, which is `language/path`.
fn shared(folders: &BTreeMap<String, Files>, place: &str) -> Result<Files> {
    let (language, path) = place.split_once('/').unwrap_or((place, ""));
    let mut files = folders.get(language).cloned().unwrap_or_default();
    files.retain(|file, _| Path::new(file).starts_with(path));
    ensure!(!files.is_empty(), "`shares` names {place:?}, but no language has that; write it as \"c/library\"");
    Ok(files)
}

impl Language {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its recipe tells a new author, such as how long the first build takes.
    pub fn note(&self) -> Option<&str> {
        self.recipe.note.as_deref()
    }

    pub fn title(&self) -> &str {
        &self.recipe.title
    }

    /// The sentence that points to `bout setup`, if that has anything to install.
    pub fn setup_advice(&self) -> Option<String> {
        let Packages { conda, npm } = &self.recipe.packages;
        (!conda.is_empty() || !npm.is_empty())
            .then(|| format!("`bout setup {}` installs all the tools for {}.", self.name, self.title()))
    }

    /// The file that is the bot, in a language with no build.
    pub fn script(&self) -> Option<&str> {
        self.recipe.script.as_deref()
    }

    /// The built-in games that it has a starter for.
    pub fn games(&self) -> Vec<&str> {
        let folders = self.files_in("starters").filter_map(|(path, _)| Some(path.split_once('/')?.0));
        let others = [COMMON_STARTER, custom_starter(Role::Bot), custom_starter(Role::Referee)];
        folders.filter(|name| !others.contains(name)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether it has a starter for this role in a custom game.
    pub fn has_custom_starter(&self, role: Role) -> bool {
        self.recipe.custom.is_some() && self.files_in(&format!("starters/{}", custom_starter(role))).next().is_some()
    }

    pub(crate) fn custom(&self) -> Result<&CustomRecipe> {
        let missing = || format!("{} can't be used for a custom game: its {RECIPE} has no [custom]", self.title());
        self.recipe.custom.as_deref().with_context(missing)
    }

    pub(crate) fn recipe_text(&self) -> &[u8] {
        self.recipe_text.as_bytes()
    }

    /// The files under `folder`, with paths relative to it.
    pub(crate) fn files_in(&self, folder: &str) -> impl Iterator<Item = (&str, &[u8])> + use<'_> {
        let prefix = format!("{folder}/");
        self.files.iter().filter_map(move |(path, content)| Some((path.strip_prefix(&prefix)?, &**content)))
    }
}
