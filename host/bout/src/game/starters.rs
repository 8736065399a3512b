//! Making a new game's folder, from a starter or from an example.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bout_core::text;
use bout_values::GameWit;

use super::folder::WIT;
use crate::{
    error::{Error, Result, bail, ensure},
    files,
    host::Host,
};

type Embedded = &'static [(&'static str, &'static [u8])];

static EXAMPLES: Embedded = include!(concat!(env!("OUT_DIR"), "/example_games.rs"));
/// A folder for each language, and one with the files that all of them have.
static STARTERS: Embedded = include!(concat!(env!("OUT_DIR"), "/game_starters.rs"));
const COMMON: &str = "common";

/// The ways in which a language is written, with its starter.
const LANGUAGES: [(&str, &str); 6] =
    [("js", "js"), ("javascript", "js"), ("python", "python"), ("py", "python"), ("rust", "rust"), ("rs", "rust")];
const REFEREES: [&str; 3] = ["referee.js", "referee.py", "referee/src/lib.rs"];

/// What a new game begins as.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum GameStart<'a> {
    /// A small game whose referee is in this language: `js`, `python` or `rust`.
    Language(&'a str),
    /// A copy of one of the [`example_games`].
    Example(&'a str),
}

/// A folder that [`Host::new_game`] made.
#[derive(Debug)]
#[non_exhaustive]
pub struct NewGame {
    /// The game's name.
    pub name: String,
    /// The referee's source file.
    pub start_at: PathBuf,
    /// All files that were written, relative to the folder.
    pub files: Vec<String>,
}

/// The names of the example games that are built in.
pub fn example_games() -> Vec<&'static str> {
    let mut names: Vec<_> = EXAMPLES.iter().filter_map(|(path, _)| Some(path.split_once('/')?.0)).collect();
    names.dedup();
    names
}

impl Host {
    /// Makes a working game in `folder`. It never overwrites a file.
    pub fn new_game(&self, folder: &Path, start: GameStart<'_>) -> Result<NewGame> {
        ensure!(!folder.as_os_str().is_empty(), "the new game's folder needs a name");
        let contents = match start {
            GameStart::Language(language) => starter(folder, language)?,
            GameStart::Example(name) => match example_games().into_iter().find(|own| text::key(own) == text::key(name))
            {
                Some(name) => within(EXAMPLES, name).map(|(path, bytes)| (path.into(), bytes.into())).collect(),
                None => bail!("{}", text::unknown("example game", name, example_games())),
            },
        };
        let is_taken = |path: &Path| path.symlink_metadata().is_ok();
        for path in contents.keys().map(|file| folder.join(file)) {
            let in_the_way = path.ancestors().find(|&part| is_taken(part) && (part == path || !part.is_dir()));
            if let Some(taken) = in_the_way {
                bail!(
                    "{} already exists, so nothing was written; choose another folder for the new game",
                    taken.display()
                );
            }
        }
        contents.iter().try_for_each(|(file, bytes)| files::write(&folder.join(file), bytes))?;
        let referee = REFEREES.into_iter().find(|&file| contents.contains_key(file)).unwrap_or(WIT);
        Ok(NewGame {
            name: GameWit::parse(&String::from_utf8_lossy(&contents[WIT])).map_err(Error::input)?.name,
            start_at: folder.join(referee),
            files: contents.into_keys().collect(),
        })
    }
}

fn within(files: Embedded, folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    files.iter().filter_map(move |&(path, bytes)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, bytes)))
}

/// The game is named after its folder, as far as WIT allows that name.
fn starter(folder: &Path, language: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    let Some(&(_, language)) = LANGUAGES.iter().find(|(written, _)| *written == text::key(language)) else {
        bail!("{}", text::unknown("language for a referee", language, ["js", "python", "rust"]));
    };
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let own = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let own =
        own.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let named = |name: &String| -> BTreeMap<String, Vec<u8>> {
        let title = name[..1].to_uppercase() + &name[1..].replace('-', " ");
        let fill = |bytes| String::from_utf8_lossy(bytes).replace("{{name}}", name).replace("{{title}}", &title);
        let files = within(STARTERS, COMMON).chain(within(STARTERS, language));
        let finish = |(path, bytes): (&str, _)| match path.strip_suffix(".template") {
            Some(path) => (path.into(), fill(bytes).into_bytes()),
            None => (path.into(), bytes.into()),
        };
        files.map(finish).collect()
    };
    let names = [format!("{own:.60}"), format!("game-{own:.60}"), "my-game".into()];
    let mut candidates = names.iter().filter(|name| !name.is_empty()).map(named);
    let valid = candidates.find(|files| GameWit::parse(&String::from_utf8_lossy(&files[WIT])).is_ok());
    Ok(valid.expect("the starter's WIT is valid under the last name"))
}
