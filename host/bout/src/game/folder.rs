//! Reads a custom game's folder, and builds its referee.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bout_builder::{MANIFEST, Manifest, Rebuild, ScriptFolder};
use bout_core::{Program, ProgramKind, ScriptLanguage};
use bout_league::check_name;
use bout_scripts::is_source;
use bout_values::GameWit;

use super::{CustomGame, OwnBot, as_module, settings::GameSettings};
use crate::{
    bot_source::{BotSource, MAX_BOT_BYTES, Origin},
    building, bundling,
    error::{Context, Error, Result, ensure},
    files,
    host::Host,
};

pub(super) const SETTINGS: &str = "game.toml";
pub(super) const WIT: &str = "game.wit";
pub(super) const README: &str = "README.md";
pub(super) const BOTS: &str = "bots";

pub(super) const MAX_TEXT_BYTES: u64 = 1 << 20;
pub(super) const MAX_HOUSE_BOTS: usize = 100;
/// The files that are considered for a referee's imports.
const MAX_LISTED: usize = 10_000;
const NOT_THE_REFEREES: [&str; 8] = [SETTINGS, WIT, README, BOTS, "target", "bout-sdk", "node_modules", "__pycache__"];

pub(super) fn read(host: &Host, folder: &Path) -> Result<CustomGame> {
    let needed = |name: &str| {
        let missing = format!("it has no {name}, so it is not a game's folder; `bout game new` makes one");
        find(folder, name).ok_or_else(|| Error::input(missing).about(folder.display()))
    };
    let settings_path = needed(SETTINGS)?;
    let wit = GameWit::parse(&read_text(&needed(WIT)?)?).map_err(Error::input).context(folder.display())?;
    files::read_inside(&settings_path, MAX_TEXT_BYTES)?;
    let (mut settings, written) = GameSettings::read(&settings_path, &wit)?;
    let path = written.path(&written.value);
    // The name as it is written goes into the digest, so that the file's letter case does not.
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let path = path.parent().and_then(|folder| find(folder, &name)).unwrap_or(path);
    let missing = || Error::input(format!("there is no referee at {}; check the path", path.display()));
    written.locate(path.metadata().map_err(|_| missing()))?;

    let referee = read_referee(host, &path, &name)?;
    settings.referee = referee.file_name().filter(|_| referee.runtime().is_some()).unwrap_or("referee.wasm").into();
    settings.runtime = referee.runtime().map(|runtime| runtime.digest);
    let readme = find(folder, README).map(|path| read_text(&path)).transpose()?;
    let bots = find(folder, BOTS).map_or(Ok(Vec::new()), |bots| house_bots(&bots))?;
    let settings_json = serde_json::to_vec(&settings).map_err(Error::input)?;
    CustomGame::new(folder.display().to_string(), &settings_json, wit, referee, readme, bots)
}

/// In any letter case, as on the systems where the folder may have been made.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let alike = || entries(folder).into_iter().find(|entry| entry.eq_ignore_ascii_case(name));
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| Some(folder.join(alike()?)))
}

/// Sorted, and without hidden ones.
fn entries(folder: &Path) -> Vec<String> {
    let names =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

fn read_text(path: &Path) -> Result<String> {
    files::text_of(path, &files::read_inside(path, MAX_TEXT_BYTES)?)
}

fn read_referee(host: &Host, path: &Path, name: &str) -> Result<Program> {
    if path.is_dir() {
        return Ok(as_module(building::build(host, path, Rebuild::IfStale)?.program));
    }
    let bytes = files::read_inside(path, MAX_BOT_BYTES)?;
    if ProgramKind::of_file(name) == ProgramKind::Component {
        return Ok(Program::of_file(name, bytes));
    }
    let main = as_module(Program::of_file(name, files::text_of(path, &bytes)?.into_bytes()));
    let runtime = main.runtime().expect("a script of a custom game is a module");
    let folder = path.parent().unwrap_or(path);
    let own = files_beside(folder).into_iter().filter(|file| !file.eq_ignore_ascii_case(name)).collect();
    bundling::bundle(main, runtime, folder, ScriptFolder { main: name.into(), own, watched: Vec::new() }, is_used)
}

fn files_beside(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    let mut listed = 0;
    while let Some(inner) = folders.pop().filter(|_| listed < MAX_LISTED) {
        for name in entries(&folder.join(&inner)) {
            listed += 1;
            let path = format!("{inner}{name}");
            match folder.join(&path).symlink_metadata() {
                _ if NOT_THE_REFEREES.iter().any(|other| other.eq_ignore_ascii_case(&name)) => {}
                Ok(metadata) if metadata.is_dir() => folders.push(path + "/"),
                Ok(metadata) if metadata.is_file() => files.push(path),
                _ => {}
            }
        }
    }
    files
}

/// Stricter than for a bot: a file that is taken by mistake would change the game's digest whenever it is edited.
fn is_used(file: &str, sources: &str, language: ScriptLanguage) -> bool {
    if !is_source(file, language) {
        return ['"', '\'', '`'].iter().any(|quote| sources.contains(&format!("{file}{quote}")));
    }
    let imports = sources.lines().map(str::trim_start).filter_map(|line| match language {
        ScriptLanguage::Python => (line.starts_with("import ") || line.starts_with("from ")).then_some(line),
        _ => line.split(['"', '\'']).find(|quoted| quoted.starts_with("./") || quoted.starts_with("../")),
    });
    bundling::is_named(file, &imports.collect::<Vec<_>>().join("\n"), language)
}

fn house_bots(folder: &Path) -> Result<Vec<OwnBot>> {
    let mut bots: Vec<OwnBot> = Vec::new();
    for entry in entries(folder) {
        let path = folder.join(&entry);
        let is_program = ProgramKind::of_file(&entry) == ProgramKind::Script || entry.to_lowercase().ends_with(".wasm");
        let source = match entry.rsplit_once('.') {
            _ if path.join(MANIFEST).is_file() => BotSource::new(&entry, Origin::Folder(path.clone())),
            Some((name, _)) if is_program && path.is_file() => BotSource::new(name, Origin::File(path.clone())),
            _ => continue,
        };
        check_name(&source.name).map_err(Error::input).context(path.display())?;
        let is_taken = bots.iter().any(|bot| bot.source.name.eq_ignore_ascii_case(&source.name));
        ensure!(!is_taken, "{} has two house bots named {}; rename one", folder.display(), source.name);
        ensure!(bots.len() < MAX_HOUSE_BOTS, "{} has over {MAX_HOUSE_BOTS} house bots; remove some", folder.display());
        let (language, about) = match Manifest::read(&path) {
            Ok(manifest) => (manifest.language, manifest.about.unwrap_or_default()),
            Err(_) => describe_file(&path),
        };
        bots.push(OwnBot { source, language, about });
    }
    Ok(bots)
}

/// A lone file's language, and its first line if that is a comment.
fn describe_file(path: &Path) -> (String, String) {
    let language = match Program::of_file(&path.to_string_lossy(), []).extension() {
        "py" => "python",
        "js" => "js",
        _ => return Default::default(),
    };
    let text = read_text(path).unwrap_or_default();
    let first = text.lines().next().unwrap_or_default();
    let comment = ["//", "#", "\"\"\""].iter().find_map(|mark| first.strip_prefix(mark)).unwrap_or_default();
    (language.into(), comment.trim_end_matches('"').trim().into())
}
