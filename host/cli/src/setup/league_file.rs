//! A league file. Each key is a flag's name, and means what the flag does.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Error, Result, bail};
use bout_core::{Limit, parse_amount, text};
use clap::ValueEnum;

use super::{
    Plan, Typed,
    global::{self, BackendName},
    league_args::{parse_assignment, parse_own_limit, parse_per_pair},
    toml_file::{self, Setting},
};

#[rustfmt::skip]
const KEYS: [&str; 17] = [
    "game", "bots", "seed", "per_pair", "rules", "set", "salt",
    "fuel", "bank", "start_fuel", "memory", "faults", "limit", "out", "shard", "jobs", "backend",
];

pub(super) fn read(path: &Path, plan: &mut Plan) -> Result<()> {
    if path.is_dir() {
        bail!(
            "{} is a folder, not a league file; give a bot with --bot, and a league's folder with --out",
            path.display()
        );
    }
    let mut seen = BTreeSet::new();
    for setting in toml_file::read(path)? {
        let Setting { keys, in_array, .. } = &setting.value;
        let repeated = keys.len() == 1 && !in_array && !seen.insert(text::key(&keys[0]));
        let applied = if repeated {
            Err(Error::msg(format!("{} is set twice; keep one", keys[0])))
        } else {
            apply(&setting, plan)
        };
        setting.locate(applied)?;
    }
    Ok(())
}

fn apply(setting: &Typed<Setting>, plan: &mut Plan) -> Result<()> {
    let Setting { keys, text, in_array } = &setting.value;
    let key = text::key(&keys[0]);
    match (key.as_str(), &keys[1..], in_array) {
        ("bots" | "bot", [], _) => plan.bots.push(setting.with(text.clone())),
        ("bots" | "bot", [name], false) => plan.bots.push(setting.with(format!("{name}={text}"))),
        ("game", [], false) => plan.game = Some(setting.with(text.clone())),
        ("seed", [], false) => plan.seed = Some(text.clone()),
        ("per_pair", [], false) => plan.per_pair = Some(parse_per_pair(text).map_err(Error::msg)?),
        ("rules", [], false) => plan.rules = Some(setting.with(text.clone())),
        ("set", [], _) => plan.set.push(setting.with(parse_assignment(text).map_err(Error::msg)?)),
        ("set" | "rules", rule, false) => plan.set.push(setting.with((rule.join("."), text.clone()))),
        ("salt", [name], false) => plan.salts.push(setting.with((name.clone(), text.clone()))),
        ("limit", [], _) => plan.own_limits.push(setting.with(parse_own_limit(text).map_err(Error::msg)?)),
        ("limit", [name @ .., limit], false) if !name.is_empty() => {
            let limit = Limit::named(limit).map_err(Error::msg)?;
            plan.own_limits.push(setting.with((name.join("."), limit, parse_amount(text)?)));
        }
        ("out", [], false) => plan.out = Some(setting.path(text)),
        ("shard", [], false) => plan.shard = Some(text.parse().map_err(Error::msg)?),
        ("jobs", [], false) => _ = plan.global.jobs.get_or_insert(global::parse_jobs(text).map_err(Error::msg)?),
        ("backend", [], false) => {
            let unknown = |_| Error::msg(text::unknown("backend", text, ["native", "pulley"]));
            plan.global.backend.get_or_insert(BackendName::from_str(text, true).map_err(unknown)?);
        }
        (key, [], false) if let Ok(limit) = Limit::named(key) => {
            plan.limits.push(setting.with((limit, parse_amount(text)?)))
        }
        ("limit", ..) => bail!("a bot's own limit needs its name; write [limit.NAME], and under it fuel = \"20k\""),
        ("salt", ..) => bail!("a salt needs its bot's name; write [salt], and under it NAME = \"text\""),
        (key, ..) if KEYS.contains(&key) => bail!("{key} takes one value, as in {key} = \"…\""),
        _ => bail!(text::unknown("key", &keys[0], KEYS)),
    }
    Ok(())
}
