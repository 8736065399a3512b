//! The interfaces that a bot may import, and those that it must export.

use bout_games::GAMES;

use super::{Origin, Refusal};

const WIT_VERSION: &str = "1.0.0";
pub(crate) const LOADER: &str = "bout:script/loader@1.0.0";
pub(crate) const INSPECTOR: &str = "bout:script/inspector@1.0.0";
pub(crate) const FILES: &str = "bout:module/files@1.0.0";
pub(crate) const MODULE_SCRIPT: &str = "bout:module/script@1.0.0";

/// WASI 0.2's command world. Files and sockets are among them because standard libraries always import them.
#[rustfmt::skip]
const WASI: [&str; 27] = [
    "cli/environment", "cli/exit", "cli/stdin", "cli/stdout", "cli/stderr",
    "cli/terminal-input", "cli/terminal-output", "cli/terminal-stdin", "cli/terminal-stdout", "cli/terminal-stderr",
    "clocks/monotonic-clock", "clocks/wall-clock",
    "filesystem/preopens", "filesystem/types",
    "io/error", "io/poll", "io/streams",
    "random/insecure", "random/insecure-seed", "random/random",
    "sockets/instance-network", "sockets/ip-name-lookup", "sockets/network",
    "sockets/tcp", "sockets/tcp-create-socket", "sockets/udp", "sockets/udp-create-socket",
];

pub(crate) fn game_interface(game: &str) -> String {
    format!("bout:games/{game}@{WIT_VERSION}")
}

pub(super) fn check_import(name: &str, origin: Origin) -> Result<(), Refusal> {
    let (interface, version) = name.split_once('@').unwrap_or((name, ""));
    if interface == "bout:games/host" {
        return check_version(interface, version);
    }
    if [LOADER, FILES].contains(&name) && origin == Origin::ScriptRuntime {
        return Ok(());
    }
    if !interface.strip_prefix("wasi:").is_some_and(|interface| WASI.contains(&interface)) {
        return Err(Refusal(format!(
            "it imports {name:?}, which bout does not provide; a bot may import only bout:games/host and WASI 0.2's \
             command interfaces, so remove what needs it"
        )));
    }
    match version.strip_prefix("0.2.").map(str::parse::<u32>) {
        Some(Ok(_)) => Ok(()),
        _ => Err(Refusal(format!("it imports {name:?}, but bout provides WASI 0.2; build it for that version"))),
    }
}

/// The games among a component's exports. A built-in one has its short name, and any other that of its interface.
pub(super) fn games(exports: &[&str], origin: Origin) -> Result<Vec<String>, Refusal> {
    let exported = GAMES.iter().filter(|game| exports.contains(&game_interface(game.name).as_str()));
    let games: Vec<String> = exported.map(|game| game.name.into()).collect();
    if !games.is_empty() || origin == Origin::ScriptRuntime {
        return Ok(games);
    }
    for export in exports {
        let (interface, version) = export.split_once('@').unwrap_or((export, ""));
        if GAMES.iter().any(|game| interface.strip_prefix("bout:games/") == Some(game.name)) {
            check_version(interface, version)?;
        }
    }
    let custom = exports.iter().filter(|export| export.contains('/') && !export.starts_with("wasi:"));
    let custom: Vec<String> = custom.map(|&export| export.into()).collect();
    if !custom.is_empty() {
        return Ok(custom);
    }
    let wanted: Vec<_> = GAMES.iter().map(|game| game_interface(game.name)).collect();
    Err(Refusal(format!(
        "it is a component, but not a bot: it exports neither {} nor a custom game's interface; \
         build it against bout's WIT, or start with `bout new`",
        wanted.join(" nor ")
    )))
}

fn check_version(interface: &str, version: &str) -> Result<(), Refusal> {
    if version == WIT_VERSION {
        return Ok(());
    }
    Err(Refusal(format!(
        "it was built for version {version:?} of {interface}, and this release has {WIT_VERSION}; \
         build it against this release's WIT, or use a bout that has that version"
    )))
}
