//! The bots that ship inside the binary.

use bout_core::{Program, ProgramKind};

pub struct HouseBot {
    pub game: &'static str,
    pub name: &'static str,
    component: &'static [u8],
    manifest: &'static str,
}

macro_rules! house_bot {
    ($game:literal, $name:literal) => {
        HouseBot {
            game: $game,
            name: $name,
            component: include_bytes!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../../bots/built/",
                $game,
                "/",
                $name,
                ".wasm"
            )),
            manifest: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../../bots/",
                $game,
                "/",
                $name,
                "/bout.toml"
            )),
        }
    };
}

/// By game, then by name.
pub static HOUSE_BOTS: &[HouseBot] = include!(concat!(env!("OUT_DIR"), "/house_bots.rs"));

/// Who plays when a league names no bots. The first is the usual sparring partner.
const DEFAULT_FIELDS: [(&str, &[&str]); 2] = [
    ("arena", &["rusher", "sniper", "turtle", "trapper", "cadence"]),
    ("baseball", &["level1", "level2", "level3", "filter-low", "filter-high", "random"]),
];

pub fn default_field(game: &str) -> &'static [&'static str] {
    DEFAULT_FIELDS.iter().find(|(name, _)| *name == game).map_or(&[], |(_, field)| field)
}

/// One name may belong to a bot of each game.
pub fn named(name: &str) -> Vec<&'static HouseBot> {
    HOUSE_BOTS.iter().filter(|bot| bot.name.eq_ignore_ascii_case(name)).collect()
}

/// The house bot that has these bytes, under whatever name they play.
pub fn with_bytes(component: &[u8]) -> Option<&'static HouseBot> {
    HOUSE_BOTS.iter().find(|bot| bot.component == component)
}

impl HouseBot {
    pub fn program(&self) -> Program {
        Program::new(ProgramKind::Component, self.component)
    }

    /// A key of its `bout.toml`, such as `language` or `about`.
    pub fn says(&self, key: &str) -> String {
        let manifest: toml::Table = self.manifest.parse().unwrap_or_default();
        manifest.get(key).and_then(toml::Value::as_str).unwrap_or_default().to_owned()
    }
}
