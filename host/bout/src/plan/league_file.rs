//! A league file. Each key is the name of a flag of `bout league`, and means what that flag does.

use std::{
    collections::BTreeSet,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use bout_core::{Limit, text};
use bout_league::Shard;
use bout_sandbox::Backend;

use super::{
    Located, Plan, PlannedBot, PlannedGame, parse,
    toml_file::{self, Arrays, Setting},
};
use crate::error::{Error, Result, bail, ensure};

#[rustfmt::skip]
const KEYS: [&str; 21] = [
    "game", "bots", "seed", "per_pair", "seats", "pairings", "finals", "rules", "set", "salt", "param",
    "fuel", "bank", "start_fuel", "memory", "faults", "limit", "out", "shard", "jobs", "backend",
];

/// What a league's TOML file says. Errors that come later still name the file's line.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LeagueFile {
    /// The bots and the settings.
    pub plan: Plan,
    /// The folder to store the league in.
    pub out: Option<PathBuf>,
    /// The part of the league to play.
    pub shard: Option<Shard>,
    /// For [`Host::with_jobs`](crate::Host::with_jobs).
    pub jobs: Option<NonZeroUsize>,
    /// For [`Host::with_backend`](crate::Host::with_backend).
    pub backend: Option<Backend>,
}

impl LeagueFile {
    /// Reads a league file. Relative paths in it start from its folder.
    pub fn read(path: &Path) -> Result<Self> {
        ensure!(
            !path.is_dir(),
            "{} is a folder, not a league file; give a bot with --bot, and a league's folder with --out",
            path.display()
        );
        let mut file = Self::default();
        let mut seen = BTreeSet::new();
        for setting in toml_file::read(path, Arrays::Split)? {
            let Setting { keys, in_array, .. } = &setting.value;
            let is_repeated = keys.len() == 1 && !in_array && !seen.insert(text::key(&keys[0]));
            setting.locate(match is_repeated {
                true => Err(Error::input(format!("{} is set twice; keep one", keys[0]))),
                false => file.apply(&setting),
            })?;
        }
        Ok(file)
    }

    fn apply(&mut self, setting: &Located<Setting>) -> Result<()> {
        let Setting { keys, text, in_array, .. } = &setting.value;
        let plan = &mut self.plan;
        match (text::key(&keys[0]).as_str(), &keys[1..], in_array) {
            ("bots" | "bot", [], _) => plan.bots.push(setting.with(PlannedBot::Written(text.clone()))),
            ("bots" | "bot", [name], false) => {
                plan.bots.push(setting.with(PlannedBot::Written(format!("{name}={text}"))))
            }
            ("game", [], false) => plan.game = Some(setting.with(PlannedGame::Written(text.clone()))),
            ("seed", [], false) => plan.seed = Some(text.clone()),
            ("per_pair", [], false) => plan.per_pair = Some(parse::per_pair(text)?),
            ("seats", [], false) => plan.seats = Some(setting.with(parse::seats(text)?)),
            ("pairings", [], false) => plan.pairings = Some(parse::pairings(text)?),
            ("finals", [], false) => plan.finals = Some(parse::finals(text)?),
            ("rules", [], false) => plan.rules = Some(setting.with(text.clone())),
            ("set", [], _) => plan.rule_changes.push(setting.with(parse::assignment(text)?)),
            ("set" | "rules", rule, false) => plan.rule_changes.push(setting.with((rule.join("."), text.clone()))),
            ("salt", [name], false) => plan.salts.push(setting.with((name.clone(), text.clone()))),
            ("param" | "params", [], _) => plan.params.push(setting.with(parse::assignment(text)?)),
            ("param" | "params", key, false) => plan.params.push(setting.with((key.join("."), text.clone()))),
            ("param" | "params", ..) => bail!("a parameter has one value; write a list as one text, such as \"1,2,3\""),
            ("limit", [], _) => plan.own_limits.push(setting.with(parse::bot_limit(text)?)),
            ("limit", [name @ .., limit], false) if !name.is_empty() => {
                let limit = Limit::named(limit).map_err(Error::input)?;
                plan.doubts.extend(parse::doubt_about_fuel(text).filter(|_| limit != Limit::Memory));
                plan.own_limits.push(setting.with((name.join("."), limit, parse::amount(text)?)));
            }
            ("out", [], false) => self.out = Some(setting.path(text)),
            ("shard", [], false) => self.shard = Some(text.parse().map_err(Error::input)?),
            ("jobs", [], false) => self.jobs = Some(parse::jobs(text)?),
            ("backend", [], false) => self.backend = Some(backend(text)?),
            (key, [], false) if let Ok(limit) = Limit::named(key) => {
                plan.doubts.extend(parse::doubt_about_fuel(text).filter(|_| limit != Limit::Memory));
                plan.limits.push(setting.with((limit, parse::amount(text)?)))
            }
            ("limit", ..) => bail!("a bot's own limit needs its name; write [limit.NAME], and under it fuel = \"20k\""),
            ("salt", ..) => bail!("a salt needs its bot's name; write [salt], and under it NAME = \"text\""),
            (key, ..) if KEYS.contains(&key) => bail!("{key} takes one value, as in {key} = \"…\""),
            _ => bail!("{}", text::unknown("key", &keys[0], KEYS)),
        }
        Ok(())
    }
}

fn backend(name: &str) -> Result<Backend> {
    match text::key(name).as_str() {
        "native" => Ok(Backend::Native),
        "pulley" => Ok(Backend::Pulley),
        _ => bail!("{}", text::unknown("backend", name, ["native", "pulley"])),
    }
}
