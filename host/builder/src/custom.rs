//! A folder for a custom game: its WIT, and the SDK that is generated from it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use bout_values::GameWit;
use serde::{Deserialize, Serialize};
use wit_parser::WorldId;

use crate::manifest::SDK_FOLDER;
use crate::{Language, MANIFEST, Manifest, files, fingerprint};

/// In the SDK's folder.
const RECORD: &str = ".generated.json";
/// Keeps an SDK out of version control, since any build can write it.
pub(crate) const IGNORE_ALL: (&str, &str) = (".gitignore", "*\n");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Bot,
    Referee,
}

/// What [`Builder::create_custom`](crate::Builder::create_custom) makes a folder for.
#[derive(Clone, Copy, Debug)]
pub struct CustomGame<'a> {
    pub wit: &'a GameWit,
    pub role: Role,
    /// A legal command in the host's JSON form. A starter bot answers it.
    pub example: &'a serde_json::Value,
    /// Where the WIT already is, from the new folder. None copies it into the folder.
    pub wit_path: Option<&'a str>,
}

/// Which of an SDK's files are generated, and from what.
#[derive(Serialize, Deserialize)]
struct Record {
    wit_sha256: String,
    role: Role,
    files: Vec<String>,
}

/// The game and the role that a folder is built for.
pub(crate) struct Target {
    pub wit: GameWit,
    pub role: Role,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bot => "bot",
            Self::Referee => "referee",
        }
    }

    pub(crate) fn world(self, wit: &GameWit) -> WorldId {
        match self {
            Self::Bot => wit.bot_world,
            Self::Referee => wit.referee_world,
        }
    }
}

impl Target {
    /// None if the folder is for a built-in game.
    pub fn of(folder: &Path, manifest: &Manifest) -> Result<Option<Self>> {
        let Some(keys) = Manifest::custom(folder)? else { return Ok(None) };
        let (path, named_in) = (keys.wit.display(), folder.join(MANIFEST));
        let named_in = named_in.display();
        ensure!(keys.wit.is_file(), "there is no file {path}; set `wit` in {named_in} to the game's WIT file");
        let wit = GameWit::parse(&files::read_text(&keys.wit)?);
        let wit = wit.map_err(|problem| anyhow!(problem)).with_context(|| format!("cannot use {path}"))?;
        ensure!(
            wit.name.eq_ignore_ascii_case(&manifest.game),
            "{named_in} has game = {:?}, but {path} is the WIT of {1}; set game = {1:?}",
            manifest.game,
            wit.name
        );
        Ok(Some(Self { wit, role: keys.role }))
    }

    /// Whether the folder's SDK has all its bindings, and they are for this WIT.
    pub fn has_sdk(&self, folder: &Path) -> bool {
        let sdk = folder.join(SDK_FOLDER);
        Record::read(&sdk).is_some_and(|record| {
            (record.wit_sha256 == fingerprint::digest(self.wit.text.as_bytes()) && record.role == self.role)
                && record.files.iter().all(|file| sdk.join(file).is_file())
        })
    }

    /// Writes the SDK's missing files, and replaces only those that were generated. The caller holds the lock.
    pub fn refresh_sdk(&self, folder: &Path, language: &Language) -> Result<()> {
        if self.has_sdk(folder) {
            return Ok(());
        }
        let sdk = folder.join(SDK_FOLDER);
        let is_new = fs::read_dir(&sdk).map_or(true, |mut entries| entries.next().is_none());
        let earlier = Record::read(&sdk).map(|record| record.files);
        ensure!(
            is_new || earlier.is_some(),
            "its {SDK_FOLDER} was not made for a custom game; move it away, and the next build writes a new one"
        );
        let earlier = earlier.unwrap_or_default();
        let Sdk { mut fixed, generated, record } = Sdk::new(language, &self.wit, self.role)?;
        for file in generated.keys() {
            let is_ours = earlier.contains(file) || !sdk.join(file).exists();
            ensure!(is_ours, "{SDK_FOLDER}/{file} is in the way of a generated file; move it away");
        }
        if is_new {
            fixed.insert(IGNORE_ALL.0.into(), IGNORE_ALL.1.into());
        }
        fixed.retain(|file, _| !sdk.join(file).exists());
        for (file, content) in fixed.iter().chain(&generated) {
            files::write(&sdk.join(file), content)?;
        }
        files::write(&sdk.join(RECORD), record)
    }
}

impl Record {
    fn read(sdk: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(sdk.join(RECORD)).ok()?).ok()
    }
}

/// The files of an SDK for a custom game, by their paths in it.
pub(crate) struct Sdk {
    /// The same for every game.
    fixed: BTreeMap<String, Vec<u8>>,
    generated: BTreeMap<String, Vec<u8>>,
    record: Vec<u8>,
}

impl Sdk {
    pub fn new(language: &Language, wit: &GameWit, role: Role) -> Result<Self> {
        let custom = language.custom()?;
        let generated = custom.generator.map_or(Ok(Vec::new()), |generator| (generator.files)(wit, role));
        let generated =
            generated.with_context(|| format!("cannot write {}'s types in {}", wit.name, language.title()))?;
        let generated: BTreeMap<_, _> = generated.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();

        let shared = language.files_in("library").filter(|(path, _)| !custom.omit.matches(path));
        let fixed =
            shared.chain(language.files_in("custom-library")).filter(|(path, _)| !generated.contains_key(*path));
        let fixed = fixed.map(|(path, content)| (path.to_owned(), content.to_vec())).collect();
        let wit_sha256 = fingerprint::digest(wit.text.as_bytes());
        let mut record = serde_json::to_vec(&Record { wit_sha256, role, files: generated.keys().cloned().collect() })?;
        record.push(b'\n');
        Ok(Self { fixed, generated, record })
    }

    pub fn into_files(self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.fixed.into_iter().chain(self.generated).chain([(RECORD.to_owned(), self.record)])
    }
}
