//! Builds a bot's folder: decides whether it is stale, runs the recipe's steps, and keeps the result in `.bout/`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bout_files::FolderLock;
use serde::{Deserialize, Serialize};

use crate::custom::{IGNORE_ALL, Target};
use crate::fingerprint::{self, Fingerprint};
use crate::placeholders::Placeholders;
use crate::recipe::{Globs, Recipe, Step};
use crate::toolchains::{self, Health};
use crate::{Builder, Language, MANIFEST, Manifest, component, files, wrong_game};

pub(crate) const STATE_FOLDER: &str = ".bout";
const STAMP: &str = "stamp.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebuild {
    Always,
    IfStale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Component,
    Script,
}

impl Form {
    /// The name of a built bot's file in the state folder.
    fn file_name(self) -> &'static str {
        match self {
            Self::Component => "bot.wasm",
            Self::Script => "bot.js",
        }
    }
}

#[derive(Debug)]
pub struct Built {
    pub language: String,
    pub game: String,
    pub form: Form,
    pub path: PathBuf,
    /// What was built. Another build may since have replaced the file at `path`.
    pub bytes: Vec<u8>,
    /// What the tools printed: their warnings.
    pub messages: String,
}

/// The record of the last attempt.
#[derive(Serialize, Deserialize)]
struct Stamp {
    inputs: Fingerprint,
    /// The built bot's digest, if it is known to come from `inputs`.
    component: Option<String>,
}

impl Builder {
    /// A text that changes whenever anything does that a build of this folder reads.
    pub fn revision(&self, folder: &Path) -> Result<String> {
        let manifest = Manifest::read(folder)?;
        let inputs = Fingerprint::take(folder, &manifest, self.languages.get(&manifest.language)?, None)?;
        Ok(fingerprint::digest(&serde_json::to_vec(&inputs)?))
    }

    /// Whether no tool of this language has run with this cache.
    pub fn is_first_build(&self, language: &Language) -> bool {
        !self.cache.join(language.name()).is_dir()
    }

    /// Calls `announce` before it runs any tool. A failed build leaves no built bot behind.
    pub fn build(&self, folder: &Path, rebuild: Rebuild, announce: &dyn Fn(&Language)) -> Result<Built> {
        let manifest = Manifest::read(folder)?;
        let in_manifest = || format!("in {}", folder.join(MANIFEST).display());
        let language = self.languages.get(&manifest.language).with_context(in_manifest)?;
        let custom = Target::of(folder, &manifest)?;
        let recipe = match custom {
            Some(_) => language.custom().map(|custom| &custom.recipe),
            None => component::check_game(&manifest.game).map(|()| &language.recipe),
        };
        let (recipe, custom) = (recipe.with_context(in_manifest)?, custom.as_ref());

        let form = recipe.form();
        let (path, (bytes, messages)) = if let Some(script) = &recipe.script {
            refresh_script_sdk(folder, language, custom);
            let path = folder.join(script);
            (path.clone(), (files::read(&path)?, String::new()))
        } else {
            // The real path, since that is the one that compilers see, and that a recipe must hide from them.
            // Few compilers take the `\\?\` form that the standard library would give on Windows.
            let real = dunce::canonicalize(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            let state = real.join(STATE_FOLDER);
            let job = Job { builder: self, language, recipe, manifest: &manifest, custom, state, folder: real };
            let made = job.refresh(rebuild, announce).with_context(|| format!("cannot build {}", folder.display()))?;
            (folder.join(STATE_FOLDER).join(form.file_name()), made)
        };
        Ok(Built { language: language.name().to_owned(), game: manifest.game, form, path, bytes, messages })
    }
}

/// A script's SDK serves only its editor, so it still plays from a folder that cannot be written.
pub(crate) fn refresh_script_sdk(folder: &Path, language: &Language, custom: Option<&Target>) {
    if let Some(target) = custom.filter(|target| !target.has_sdk(folder)) {
        let _ = lock(&folder.join(STATE_FOLDER)).and_then(|_lock| target.refresh_sdk(folder, language));
    }
}

/// Waits for any other build of the folder.
pub(crate) fn lock(state: &Path) -> Result<FolderLock> {
    files::write(&state.join(IGNORE_ALL.0), IGNORE_ALL.1)?;
    FolderLock::acquire(state).with_context(|| format!("cannot lock {}", state.display()))
}

struct Job<'a> {
    builder: &'a Builder,
    language: &'a Language,
    recipe: &'a Recipe,
    manifest: &'a Manifest,
    custom: Option<&'a Target>,
    folder: PathBuf,
    state: PathBuf,
}

impl Job<'_> {
    /// The built bot, and the tools' messages.
    fn refresh(&self, rebuild: Rebuild, announce: &dyn Fn(&Language)) -> Result<(Vec<u8>, String)> {
        // Before the lock too, so that a built bot plays from a folder that cannot be written.
        if let Some(bytes) = self.reusable(rebuild)? {
            return Ok((bytes, String::new()));
        }
        let _lock = lock(&self.state)?;
        if let Some(bytes) = self.reusable(rebuild)? {
            return Ok((bytes, String::new()));
        }

        announce(self.language);
        files::remove_if_there(&self.built_file())?;
        if let Some(target) = self.custom {
            target.refresh_sdk(&self.folder, self.language)?;
        }
        let inputs = self.fingerprint()?;
        if let (Some(stamp), Ok(at)) = (self.stamp(), self.state.join(STAMP).metadata().and_then(|it| it.modified())) {
            inputs.touch_backdated(&self.folder, &stamp.inputs, at);
        }
        let made = self.make().map_err(|error| self.blame_tools().unwrap_or_else(|| self.add_hints(error)));

        let mut stamp = Stamp { inputs, component: None };
        if let Ok((bytes, _)) = &made {
            files::write(&self.built_file(), bytes)?;
            // A file saved during the build may or may not be in it.
            stamp.component = (self.fingerprint()? == stamp.inputs).then(|| fingerprint::digest(bytes));
        }
        files::write(&self.state.join(STAMP), serde_json::to_vec(&stamp)?)?;
        made
    }

    fn reusable(&self, rebuild: Rebuild) -> Result<Option<Vec<u8>>> {
        let (Rebuild::IfStale, Some(stamp), Ok(bytes)) = (rebuild, self.stamp(), fs::read(self.built_file())) else {
            return Ok(None);
        };
        let fresh = stamp.component == Some(fingerprint::digest(&bytes)) && stamp.inputs == self.fingerprint()?;
        Ok(fresh.then_some(bytes))
    }

    fn built_file(&self) -> PathBuf {
        self.state.join(self.recipe.form().file_name())
    }

    fn stamp(&self) -> Option<Stamp> {
        serde_json::from_slice(&fs::read(self.state.join(STAMP)).ok()?).ok()
    }

    fn fingerprint(&self) -> Result<Fingerprint> {
        Fingerprint::take(&self.folder, self.manifest, self.language, self.custom)
    }

    fn make(&self) -> Result<(Vec<u8>, String)> {
        let recipe = self.recipe;
        let placeholders = self.prepare()?;
        let output = self.folder.join(placeholders.fill(recipe.output.as_deref().unwrap_or_default())?);
        for old in matching(&output)? {
            files::remove_if_there(&old)?;
        }

        let mut own_files = fingerprint::inputs_under(&self.folder, self.language)?;
        own_files.retain(|file| !Path::new(file).starts_with(self.manifest.sdk().trim_start_matches("./")));
        if let (Some(marker), None) = (&recipe.game_marker, self.custom) {
            wrong_game::check_source(&self.folder, &own_files, marker, &self.manifest.game)?;
        }
        let mut messages = Vec::new();
        for step in &recipe.steps {
            messages.push(self.run(step, &placeholders, &own_files)?);
        }
        messages.retain(|message| !message.is_empty());

        let made = matching(&output)?;
        ensure!(made.len() == 1, "the build should make one {}, but it made {}", output.display(), made.len());
        let compiled = files::read(&made[0])?;
        let bytes = match recipe.form() {
            Form::Component => self.component_of(compiled, &placeholders)?,
            Form::Script => compiled,
        };
        Ok((bytes, messages.join("\n")))
    }

    fn component_of(&self, mut compiled: Vec<u8>, placeholders: &Placeholders) -> Result<Vec<u8>> {
        let recipe = self.recipe;
        let mut renames = BTreeMap::new();
        for (from, to) in &recipe.rename_exports {
            renames.insert(from.clone(), placeholders.fill(to)?.to_string_lossy().into_owned());
        }
        if recipe.names_from_data {
            compiled = crate::names::restore_from_data(&compiled)?;
        }
        match self.custom {
            Some(target) => component::for_custom_game(&compiled, target, &renames),
            None => component::for_game(&compiled, &self.manifest.game, &renames),
        }
    }

    /// What the SDK's files are named after. It is one word for all custom games, so one recipe serves both kinds.
    fn game_in_recipe(&self) -> &str {
        if self.custom.is_some() { "game" } else { &self.manifest.game }
    }

    /// Makes the folders that the placeholders name.
    fn prepare(&self) -> Result<Placeholders> {
        let (work, sdk) = (self.state.join("work"), self.folder.join(self.manifest.sdk()));
        files::make_folder(&work)?;
        files::make_folder(&self.builder.cache.join(self.language.name()))?;
        let (wit, wit_files) = match self.custom {
            Some(Target { wit: game, .. }) => (
                self.state.join("custom-wit"),
                game.files.iter().map(|(name, text)| (*name, text.as_bytes())).collect(),
            ),
            None => (self.state.join("wit"), component::WIT.to_vec()),
        };
        for (name, text) in wit_files {
            // Rewriting a file would make a compiler that goes by file times start over.
            if fs::read(wit.join(name)).ok().as_deref() != Some(text) {
                files::write(&wit.join(name), text)?;
            }
        }
        ensure!(
            sdk.is_dir() || self.language.files_in("library").next().is_none(),
            "its SDK, {}, is missing; copy that folder from a bot made by `bout new`, or set `sdk` in {MANIFEST}",
            self.manifest.sdk()
        );
        let game = self.game_in_recipe();
        let (interface, world) = match self.custom {
            Some(Target { wit, role }) => {
                (wit.qualified_name.clone(), wit.resolve.worlds[role.world(wit)].name.clone())
            }
            None => (format!("bout:games/{game}@1.0.0"), format!("{game}{}", component::WORLD_SUFFIX)),
        };
        let simd = if Manifest::wants_simd(&self.folder)? { self.recipe.simd.as_deref() } else { None };
        Ok((self.builder.placeholders(self.language, &work))
            .with("game", game)
            .with("simd", simd.unwrap_or_default())
            .with("interface", interface)
            .with("world", world)
            .with("dir", &self.folder)
            .with("sdk", self.manifest.sdk())
            .with("sdk_dir", dunce::canonicalize(&sdk).unwrap_or(sdk))
            .with("wit", wit))
    }

    fn run(&self, step: &Step, placeholders: &Placeholders, own_files: &[String]) -> Result<String> {
        let recipe = self.recipe;
        let mut line = Vec::new();
        for word in step.words_for(own_files) {
            if word == "{sources}" {
                line.extend(sources(&recipe.sources, own_files)?);
            } else if let Some(file) = word.strip_prefix("{lines:").and_then(|rest| rest.strip_suffix('}')) {
                line.extend(lines(&self.folder.join(file))?);
            } else if word == "{simd}" {
                line.extend(placeholders.fill(word)?.to_string_lossy().split_whitespace().map(Into::into));
            } else {
                line.push(placeholders.fill(word)?);
            }
        }
        if line.is_empty() {
            return Ok(String::new());
        }
        let env = step.env.iter().map(|(name, value)| Ok((name.as_str(), placeholders.fill(value)?)));
        let output = self.builder.toolchains.run(recipe, &line, &env.collect::<Result<Vec<_>>>()?, &self.folder)?;
        let printed = toolchains::printed(&output);
        ensure!(output.status.success(), "{} failed ({})\n{printed}", line[0].display(), output.status);
        Ok(printed)
    }

    fn add_hints(&self, error: anyhow::Error) -> anyhow::Error {
        let failure = format!("{error:#}");
        let hints = self.recipe.hints.iter().filter(|hint| hint.applies_to(&failure));
        let mut advice: String =
            hints.map(|hint| format!("\nhint: {}", hint.advice.replace("{game}", self.game_in_recipe()))).collect();
        if crate::update::is_outdated(&self.folder, self.manifest, self.language, self.custom) {
            advice += "\nhint: its bout-sdk is not this release's. `bout build --update-sdk` replaces it.";
        }
        if advice.is_empty() { error } else { anyhow!("{failure}\n{advice}") }
    }

    /// A missing or old tool explains a failure better than its symptoms do. Checking only now keeps builds quick.
    fn blame_tools(&self) -> Option<anyhow::Error> {
        let diagnoses = self.builder.diagnose(self.language).ok()?;
        let unwell: Vec<_> =
            diagnoses.iter().filter(|it| it.health != Health::Ready).map(|it| it.to_string()).collect();
        let advice = self.language.setup_advice().map(|advice| format!("\n{advice}")).unwrap_or_default();
        (!unwell.is_empty()).then(|| anyhow!("{}{advice}", unwell.join("\n")))
    }
}

fn sources(globs: &Globs, files: &[String]) -> Result<Vec<OsString>> {
    // No file's name may read as a flag, or as a file of flags.
    let argument = |file: &String| if file.starts_with(['-', '@']) { format!("./{file}").into() } else { file.into() };
    let sources: Vec<_> = files.iter().filter(|file| globs.matches(file)).map(argument).collect();
    if sources.is_empty() {
        bail!("it has no source file; the recipe looks for {}", globs.patterns().join(", "));
    }
    Ok(sources)
}

/// A file that is not there has none.
fn lines(path: &Path) -> Result<Vec<OsString>> {
    let text = if path.exists() { files::read_text(path)? } else { String::new() };
    Ok(text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).map(OsString::from).collect())
}

/// The files that `pattern` names, which may have a `*` in its last part.
fn matching(pattern: &Path) -> Result<Vec<PathBuf>> {
    let globs = Globs::try_from(vec![pattern.file_name().unwrap_or_default().to_string_lossy().into_owned()])?;
    let entries = pattern.parent().and_then(|parent| fs::read_dir(parent).ok()).into_iter().flatten().flatten();
    Ok(entries.filter(|entry| globs.matches(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect())
}
