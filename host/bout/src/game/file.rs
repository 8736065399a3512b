//! A custom game as one file: a tar archive, which `docs/formats.md` describes.
//!
//! Its first three entries decide every match. An archive of only those is what a league stores, and its SHA-256 is the
//! game's digest.

use std::io::{self, Read};

use bout_core::{Program, Runtime, text};
use bout_league::check_name;
use bout_values::GameWit;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    CustomGame, HouseBot, OwnBot,
    folder::{BOTS, MAX_HOUSE_BOTS, MAX_TEXT_BYTES, README, WIT},
    settings::FORMAT,
};
use crate::{
    bot_source::{BotSource, Origin},
    error::{Context, Error, Result, bail, ensure},
};

pub(super) const MAX_BYTES: u64 = 256 << 20;

const SETTINGS: &str = "game.json";
const REFEREE: &str = "referee";
const BOT_LIST: &str = "bots.json";

#[derive(Serialize, Deserialize)]
struct ListedBot {
    name: String,
    /// "wasm", "js" or "py".
    extension: String,
    language: String,
    about: String,
}

/// The archive of the three entries that the digest covers.
pub(super) fn pack_core(settings_json: &[u8], wit: &GameWit, referee: &Program) -> Result<Vec<u8>> {
    pack([(SETTINGS.into(), settings_json), (WIT.into(), wit.text.as_bytes()), (REFEREE.into(), referee.bytes())])
}

/// `core` with the README and the house bots after it.
pub(super) fn pack_all(core: &[u8], readme: Option<&str>, bots: &[HouseBot]) -> Result<Vec<u8>> {
    let listed = bots.iter().map(|HouseBot { name, language, about, program, .. }| ListedBot {
        name: name.clone(),
        extension: program.extension().into(),
        language: language.clone(),
        about: about.clone(),
    });
    let list = serde_json::to_vec(&listed.collect::<Vec<_>>()).map_err(Error::input)?;
    let core = unpack(core).map_err(Error::input)?;
    let entries = (core.iter().map(|(name, bytes)| (name.clone(), &bytes[..])))
        .chain(readme.map(|readme| (README.into(), readme.as_bytes())))
        .chain([(BOT_LIST.into(), &list[..])])
        .chain(bots.iter().enumerate().map(|(number, bot)| (format!("{BOTS}/{number}"), bot.program.bytes())));
    let file = pack(entries)?;
    ensure!(file.len() as u64 <= MAX_BYTES, "with its house bots, the game is too large for one file; remove some");
    Ok(file)
}

/// `label` is how a command line names the file.
pub(super) fn read(label: &str, bytes: &[u8]) -> Result<CustomGame> {
    ensure!(
        bytes.starts_with(SETTINGS.as_bytes()),
        "it is not a game's file; give the game's folder, or the file that `bout game build` makes of it"
    );
    let entries = unpack(bytes).map_err(damaged)?;
    let find = |wanted: &str| entries.iter().find(|(name, _)| name == wanted).map(|(_, bytes)| &bytes[..]);
    let needed = |wanted: &str| find(wanted).ok_or_else(|| damaged(format!("it has no {wanted}")));
    let small = |wanted: &str| match needed(wanted)? {
        bytes if bytes.len() as u64 > 16 * MAX_TEXT_BYTES => Err(damaged(format!("its {wanted} is too large"))),
        bytes => Ok(bytes),
    };
    let settings: Value = serde_json::from_slice(small(SETTINGS)?).map_err(damaged)?;
    if settings["format"] != FORMAT {
        bail!("it has format {}, and this release reads format {FORMAT}; use a newer bout", settings["format"]);
    }
    let runtime = settings["runtime"].as_str().map(|digest| Runtime::find(digest.parse().unwrap_or_default()));
    let referee = Program::of_file(settings["referee"].as_str().unwrap_or_default(), needed(REFEREE)?);
    let referee = referee.on_runtime(runtime.transpose().map_err(Error::input)?);
    let wit = GameWit::parse(str::from_utf8(needed(WIT)?).map_err(damaged)?).map_err(Error::input)?;
    let readme = find(README).map(|_| text::decode(small(README)?).map_err(damaged)).transpose()?;

    let listed: Vec<ListedBot> = match find(BOT_LIST) {
        Some(_) => serde_json::from_slice(small(BOT_LIST)?).map_err(damaged)?,
        None => Vec::new(),
    };
    let bots = listed.into_iter().enumerate().map(|(number, ListedBot { name, extension, language, about })| {
        check_name(&name).map_err(damaged)?;
        let program = Program::of_file(&format!("{name}.{extension}"), needed(&format!("{BOTS}/{number}"))?);
        Ok(OwnBot { source: BotSource::new(&name, Origin::Memory(program)), language, about })
    });
    let bots = bots.collect::<Result<_>>()?;
    CustomGame::new(label.into(), needed(SETTINGS)?, wit, referee, readme, bots).context("its settings")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("it is cut off or damaged ({cause}); copy or download it again, in binary mode"))
}

/// Nothing in a header depends on the machine or the time.
fn pack<'a>(entries: impl IntoIterator<Item = (String, &'a [u8])>) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in entries {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(0);
        header.set_entry_type(tar::EntryType::Regular);
        archive.append_data(&mut header, name, bytes).map_err(Error::input)?;
    }
    archive.into_inner().map_err(Error::input)
}

/// Raw entries, so that no extended header can make one larger than the file.
fn unpack(bytes: &[u8]) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut archive = tar::Archive::new(bytes);
    let entries = archive.entries()?.raw(true).take(MAX_HOUSE_BOTS + 5).map(|entry| {
        let mut entry = entry?;
        let mut contents = Vec::new();
        if entry.read_to_end(&mut contents)? as u64 != entry.size() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok((String::from_utf8_lossy(&entry.path_bytes()).into_owned(), contents))
    });
    entries.collect()
}
