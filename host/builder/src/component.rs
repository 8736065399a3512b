//! Turns a compiler's output into a component.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, ensure};
use wasm_encoder::{CustomSection, Encode, ExportSection, RawSection};
use wasmparser::{BinaryReader, CustomSectionReader, Parser, Payload};
use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::{PackageId, Resolve, SourceMap, WorldId};

use crate::custom::Target;
use crate::{Role, adapter, wrong_game};

pub(crate) const WIT: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/wit.rs"));
const NO_BOT: &str = "it exports neither `start` nor `observe`";
pub(crate) const WORLD_SUFFIX: &str = "-bot";
/// How bindings generators start the name of the section that says which world a module implements.
const WORLD_SECTION: &str = "component-type";

pub(crate) fn for_game(output: &[u8], game: &str, renames: &BTreeMap<String, String>) -> Result<Vec<u8>> {
    if Parser::is_component(output) {
        return Ok(output.to_vec());
    }
    let (resolve, package) = games()?;
    let world = resolve.select_world(&[package], Some(&format!("{game}{WORLD_SUFFIX}")))?;
    encode(output, &resolve, world, renames).map_err(|error| {
        let explained = blame_exports(output, game, renames).unwrap_or(error);
        explained.context(format!("what it compiles to is not a bot for {game}"))
    })
}

pub(crate) fn for_custom_game(output: &[u8], target: &Target, renames: &BTreeMap<String, String>) -> Result<Vec<u8>> {
    if Parser::is_component(output) {
        return Ok(output.to_vec());
    }
    let Target { wit, role } = target;
    let (interface, if_missing) = match role {
        Role::Bot => (wit.qualified_name.as_str(), NO_BOT),
        Role::Referee => (bout_values::REFEREE_INTERFACE, "it exports no referee"),
    };
    encode(output, &wit.resolve, role.world(wit), renames).map_err(|error| {
        let is_missing = exports(output, renames).is_some_and(|names| !names.iter().any(|it| it.contains(interface)));
        let explained = if is_missing { anyhow!(if_missing) } else { error };
        explained.context(format!("what it compiles to is not a {} for {}", role.name(), wit.name))
    })
}

fn exports<'a>(module: &'a [u8], renames: &'a BTreeMap<String, String>) -> Option<Vec<&'a str>> {
    let mut exports = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::ExportSection(section) = payload.ok()? {
            for export in section {
                let name = export.ok()?.name;
                exports.push(renames.get(name).map_or(name, String::as_str));
            }
        }
    }
    Some(exports)
}

/// An error if the module exports another game's functions, or no game's. The encoder's own words for these are obscure.
fn blame_exports(module: &[u8], game: &str, renames: &BTreeMap<String, String>) -> Option<Error> {
    let exports = exports(module, renames)?;
    let is_exported = |game: &str| exports.iter().any(|name| name.contains(&format!("bout:games/{game}@")));
    if is_exported(game) {
        return None;
    }
    Some(match game_names().ok()?.iter().find(|other| is_exported(other)) {
        Some(other) => wrong_game::error(game, other, "it exports that game's functions"),
        None => anyhow!(NO_BOT),
    })
}

/// Makes a component of a module, for a world in these WIT folders and files. Dependencies come first.
pub fn wrap(module: &[u8], world: &str, wit: &[PathBuf]) -> Result<Vec<u8>> {
    let mut resolve = Resolve::default();
    let mut last = None;
    for path in wit {
        last = Some(resolve.push_path(path)?.0);
    }
    let world = resolve.select_world(last.as_slice(), Some(world))?;
    encode(module, &resolve, world, &BTreeMap::new())
}

pub(crate) fn check_game(game: &str) -> Result<()> {
    let games = game_names()?;
    ensure!(games.iter().any(|known| known == game), "there is no game {game:?}; choose from {}", games.join(", "));
    Ok(())
}

pub(crate) fn game_names() -> Result<Vec<String>> {
    let (resolve, package) = games()?;
    let worlds = resolve.packages[package].worlds.keys();
    Ok(worlds.filter_map(|world| world.strip_suffix(WORLD_SUFFIX)).map(str::to_owned).collect())
}

fn games() -> Result<(Resolve, PackageId)> {
    let mut sources = SourceMap::new();
    for (name, text) in WIT {
        sources.push(name.as_ref(), String::from_utf8_lossy(text));
    }
    let mut resolve = Resolve::default();
    let package = resolve.push_group(sources.parse().map_err(|(_, error)| error)?)?;
    Ok((resolve, package))
}

fn encode(module: &[u8], resolve: &Resolve, world: WorldId, renames: &BTreeMap<String, String>) -> Result<Vec<u8>> {
    ensure!(Parser::is_core_wasm(module), "it is not WebAssembly");
    let (mut module, names_its_world) = tidy(module, renames)?;
    if !names_its_world {
        wit_component::embed_component_metadata(&mut module, resolve, world, StringEncoding::UTF8)?;
    }
    let mut encoder = ComponentEncoder::default().module(&module)?;
    if let Some(adapter) = adapter::for_module(&module)? {
        encoder = encoder.adapter(adapter::MODULE, &adapter)?;
    }
    encoder.validate(true).encode()
}

/// Renames exports, and drops the custom sections that may hold paths or times. Also says if one names a world.
fn tidy(module: &[u8], renames: &BTreeMap<String, String>) -> Result<(Vec<u8>, bool)> {
    let mut tidied = wasm_encoder::Module::new();
    let mut names_its_world = false;
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ExportSection(exports) => {
                let mut section = ExportSection::new();
                for export in exports {
                    let export = export?;
                    let name = renames.get(export.name).map_or(export.name, String::as_str);
                    section.export(name, export.kind.into(), export.index);
                }
                tidied.section(&section);
            }
            Payload::CustomSection(custom) if custom.name() == "name" => {
                tidied.section(&CustomSection { name: "name".into(), data: function_names(&custom)?.into() });
            }
            Payload::CustomSection(custom) if !custom.name().starts_with(WORLD_SECTION) => {}
            payload => {
                names_its_world |= matches!(payload, Payload::CustomSection(_));
                if let Some((id, range)) = payload.as_section() {
                    tidied.section(&RawSection { id, data: &module[range] });
                }
            }
        }
    }
    Ok((tidied.finish(), names_its_world))
}

/// Backtraces and profiles need only the functions' names; the module's own is often a file's.
fn function_names(names: &CustomSectionReader) -> Result<Vec<u8>> {
    const FUNCTIONS: u8 = 1;
    let mut reader = BinaryReader::new(names.data(), names.data_offset());
    let mut kept = Vec::new();
    while !reader.eof() {
        let (id, length) = (reader.read_u8()?, reader.read_var_u32()?);
        let content = reader.read_bytes(length as usize)?;
        if id == FUNCTIONS {
            kept.push(id);
            content.encode(&mut kept);
        }
    }
    Ok(kept)
}
