//! A custom game's settings: read from `game.toml`, and kept in the game's file as JSON.

use std::{collections::BTreeMap, path::Path};

use bout_core::{Digest, Fuel, Limit, Limits, MAX_CUSTOM_STEPS, MAX_SEATS, short_amount, short_bytes, text};
use bout_league::RankBy;
use bout_values::GameWit;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rules::CustomDraft;
use crate::{
    error::{Context, Error, Result, bail, ensure},
    plan::{
        Located, parse,
        toml_file::{self, Arrays, Setting},
    },
};

pub(super) const FORMAT: u32 = 2;
/// The preset that stands for the default rules, unless the game has its own of that name.
pub(super) const STANDARD: &str = "standard";

const KEYS: [&str; 9] =
    ["title", "referee", "seats", "rank_by", "max_steps", "rules", "presets", "limits", "referee_limits"];
const DEFAULT_MAX_STEPS: u32 = 10_000;
const MAX_TITLE_CHARACTERS: usize = 100;
const MAX_PRESETS: usize = 100;
const DEFAULT_REFEREE_LIMITS: RefereeLimits = RefereeLimits { fuel: 10_000_000_000, memory: 256 << 20 };
/// A stranger's referee that loops is stopped within about a minute.
const MAX_REFEREE_LIMITS: RefereeLimits = RefereeLimits { fuel: 100_000_000_000, memory: 1 << 30 };

/// Its JSON is part of the game's digest, so no field may be renamed or moved.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameSettings {
    pub format: u32,
    pub title: String,
    /// The name that messages give the referee's file.
    pub referee: String,
    /// The runtime of a referee that is a script.
    pub runtime: Option<Digest>,
    /// Those allowed, the default first.
    pub seats: Vec<usize>,
    pub rank_by: RankBy,
    pub max_steps: u32,
    pub rules: Value,
    /// Each has all of the rules.
    pub presets: BTreeMap<String, Value>,
    pub limits: Limits,
    pub referee_limits: RefereeLimits,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RefereeLimits {
    /// For a whole match.
    pub fuel: Fuel,
    pub memory: u64,
}

impl GameSettings {
    /// Also gives the referee's path as it is written. `referee` and `runtime` are left for the caller.
    pub fn read(path: &Path, wit: &GameWit) -> Result<(Self, Located<String>)> {
        let all = toml_file::read(path, Arrays::Whole)?;
        let mut settings = Self {
            format: FORMAT,
            title: wit.name.clone(),
            referee: String::new(),
            runtime: None,
            seats: vec![2],
            rank_by: RankBy::Wins,
            max_steps: DEFAULT_MAX_STEPS,
            rules: json!({}),
            presets: BTreeMap::new(),
            limits: Limits::default(),
            referee_limits: DEFAULT_REFEREE_LIMITS,
        };
        let mut rules = CustomDraft::new(&wit.name, wit.rules.as_ref(), json!({}));
        let mut referee = None;
        let mut presets = Vec::new();
        for setting in &all {
            let Setting { keys, text, json, .. } = &setting.value;
            match (text::key(&keys[0]).as_str(), &keys[1..]) {
                ("referee", []) => referee = Some(setting.with(text.clone())),
                ("rules", key @ [_, ..]) => setting.locate(rules.set(&key.join("."), json))?,
                ("presets", [name, key @ ..]) if !key.is_empty() => {
                    presets.push(setting.with((name, key.join("."), json)))
                }
                _ => setting.locate(settings.apply(&setting.value).and_then(|()| settings.check()))?,
            }
        }
        let unset = |error: Error| Error::input(format!("{error}; give it a value under [rules]"));
        settings.rules = rules.finish().map_err(unset).context(path.display())?;

        let mut drafts = BTreeMap::new();
        for preset in &presets {
            let (name, key, value) = &preset.value;
            let is_full = drafts.len() == MAX_PRESETS && !drafts.contains_key(name);
            ensure!(!is_full, "{} has over {MAX_PRESETS} presets; remove some", path.display());
            preset.locate(drafts.entry(*name).or_insert_with(|| rules.clone()).set(key, value))?;
        }
        for (name, draft) in drafts {
            settings
                .presets
                .insert(name.clone(), draft.finish().context(format!("{}, [presets.{name}]", path.display()))?);
        }
        let missing =
            || Error::input("it names no referee; add a line such as referee = \"referee.js\"").about(path.display());
        Ok((settings, referee.ok_or_else(missing)?))
    }

    /// Refuses what no `game.toml` may say. A game's file may be a stranger's, so it passes this too.
    pub fn check(&self) -> Result<()> {
        let is_line = self.title.chars().count() <= MAX_TITLE_CHARACTERS && !self.title.chars().any(text::is_control);
        ensure!(
            is_line && !self.title.trim().is_empty(),
            "title must be one line of 1 to {MAX_TITLE_CHARACTERS} characters"
        );
        let is_allowed =
            |(at, seats): (usize, &usize)| (1..=MAX_SEATS).contains(seats) && !self.seats[..at].contains(seats);
        ensure!(!self.seats.is_empty() && self.seats.iter().enumerate().all(is_allowed), "{}", wrong_seats());
        ensure!(
            (1..=MAX_CUSTOM_STEPS).contains(&self.max_steps),
            "max_steps must be from 1 to {}",
            text::grouped(MAX_CUSTOM_STEPS.into())
        );
        let RefereeLimits { fuel, memory } = MAX_REFEREE_LIMITS;
        ensure!(self.referee_limits.fuel <= fuel, "a referee's fuel can be at most {}", short_amount(fuel));
        ensure!(self.referee_limits.memory <= memory, "a referee's memory can be at most {}", short_bytes(memory));
        self.limits.check().map_err(Error::input)
    }

    fn apply(&mut self, Setting { keys, text, json, .. }: &Setting) -> Result<()> {
        match (text::key(&keys[0]).as_str(), &keys[1..]) {
            ("title", []) => self.title = text.trim().into(),
            ("seats", []) => {
                let listed = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice).iter();
                let seats = listed.map(|seats| usize::try_from(seats.as_u64()?).ok()).collect::<Option<_>>();
                self.seats = seats.ok_or_else(|| Error::input(wrong_seats()))?;
            }
            ("rank_by", []) => {
                self.rank_by = match text::key(text).as_str() {
                    "wins" => RankBy::Wins,
                    "score" => RankBy::Score,
                    _ => bail!("{}", text::unknown("rank_by", text, ["wins", "score"])),
                }
            }
            ("max_steps", []) => {
                self.max_steps = parse::amount(text).context("max_steps")?.try_into().unwrap_or(u32::MAX)
            }
            ("limits", [limit]) => {
                let amount = parse::amount(text).context(limit)?;
                Limit::named(limit).and_then(|limit| self.limits.set(limit, amount)).map_err(Error::input)?;
            }
            ("referee_limits", [limit]) => match text::key(limit).as_str() {
                "fuel" => self.referee_limits.fuel = parse::amount(text).context(limit)?,
                "memory" => self.referee_limits.memory = parse::amount(text).context(limit)?,
                _ => bail!("{}", text::unknown("limit of a referee", limit, ["fuel", "memory"])),
            },
            ("presets", _) => bail!("a preset needs a name; write [presets.NAME], and its rules under that"),
            (key @ ("rules" | "limits" | "referee_limits"), _) => bail!("write [{key}], and under it KEY = VALUE"),
            (key, _) if KEYS.contains(&key) => bail!("{key} takes one value, as in {key} = …"),
            _ => bail!("{}", text::unknown("key", &keys[0], KEYS)),
        }
        Ok(())
    }
}

fn wrong_seats() -> String {
    format!("seats must be a number from 1 to {MAX_SEATS}, or a list of different ones such as [4, 2, 3]")
}
