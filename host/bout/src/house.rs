//! The games and the bots that are built in.

use std::sync::Arc;

use bout_core::{GameKind, Program, ProgramKind, Referee};
use bout_games::GAMES;
use bout_league::Settings;

use crate::{error::Result, game::HouseBot};

/// A house bot of a built-in game.
pub(crate) struct BuiltInBot {
    pub game: &'static str,
    pub name: &'static str,
    component: &'static [u8],
    manifest: &'static str,
}

macro_rules! house_bot {
    ($game:literal, $name:literal) => {
        BuiltInBot {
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
pub(crate) static BUILT_IN_BOTS: &[BuiltInBot] = include!(concat!(env!("OUT_DIR"), "/house_bots.rs"));

/// Who plays when a league names no bots. The first is the usual sparring partner.
const DEFAULT_FIELDS: [(&str, &[&str]); 2] = [
    ("arena", &["rusher", "sniper", "turtle", "trapper", "cadence"]),
    ("baseball", &["level1", "level2", "level3", "filter-low", "filter-high", "random"]),
];

/// How many house bots a bot meets when it is tried out.
pub(crate) const SPARRING_PARTNERS: usize = 3;

/// The names of the built-in games, the default first.
pub fn games() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.name)
}

/// The house bots of one built-in game or of all, sorted by game and then by name.
pub fn house_bots(game: Option<&str>) -> Result<Vec<HouseBot>> {
    let game = game.map(|game| GameKind::find(GAMES, game)).transpose()?;
    Ok(BUILT_IN_BOTS.iter().filter(|bot| game.is_none_or(|game| game.name == bot.game)).map(HouseBot::from).collect())
}

/// The referee for a league's or a season's game and rules.
pub(crate) fn referee(settings: &Settings) -> Result<Arc<dyn Referee>> {
    Ok(GameKind::find(GAMES, &settings.game)?.referee(&settings.rules)?)
}

pub(crate) fn default_field(game: &str) -> &'static [&'static str] {
    DEFAULT_FIELDS.iter().find(|(name, _)| *name == game).map_or(&[], |(_, field)| field)
}

pub(crate) fn sparring_partners(game: &str) -> impl Iterator<Item = &'static BuiltInBot> {
    default_field(game).iter().take(SPARRING_PARTNERS).flat_map(|name| named(name)).filter(move |bot| bot.game == game)
}

/// One name may belong to a bot of each game.
pub(crate) fn named(name: &str) -> Vec<&'static BuiltInBot> {
    BUILT_IN_BOTS.iter().filter(|bot| bot.name.eq_ignore_ascii_case(name)).collect()
}

/// The house bot that has these bytes, under whatever name they play.
pub(crate) fn with_bytes(component: &[u8]) -> Option<&'static BuiltInBot> {
    BUILT_IN_BOTS.iter().find(|bot| bot.component == component)
}

impl BuiltInBot {
    /// Its component.
    pub fn program(&self) -> Program {
        Program::new(ProgramKind::Component, self.component)
    }

    /// The language that it is written in.
    pub fn language(&self) -> String {
        self.manifest_value("language")
    }

    fn manifest_value(&self, key: &str) -> String {
        let manifest: toml::Table = self.manifest.parse().unwrap_or_default();
        manifest.get(key).and_then(toml::Value::as_str).unwrap_or_default().to_owned()
    }
}

impl From<&BuiltInBot> for HouseBot {
    fn from(bot: &BuiltInBot) -> Self {
        Self {
            game: bot.game.into(),
            name: bot.name.into(),
            language: bot.language(),
            about: bot.manifest_value("about"),
            is_default: default_field(bot.game).contains(&bot.name),
            program: bot.program(),
        }
    }
}
