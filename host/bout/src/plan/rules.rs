//! From a plan's preset or rules file, and its changed parameters, to the rules.

use std::path::Path;

use bout_core::text;
use serde_json::Value;

use super::{
    Located, Plan,
    toml_file::{self, Arrays},
};
use crate::{
    error::{Context, Result, bail},
    game::{Draft, Game},
};

impl Plan {
    /// The plan's rules for a game. `base` is what they are if it names no preset or file.
    pub(crate) fn rules_for(&self, game: &Game, base: Draft) -> Result<Value> {
        let mut draft = self.rules.as_ref().map_or(Ok(base), |rules| rules.locate(preset_or_file(game, rules)))?;
        for parameter in &self.rule_changes {
            let (key, value) = &parameter.value;
            parameter.locate(draft.set_text(key, value))?;
        }
        draft.finish()
    }
}

fn preset_or_file(game: &Game, rules: &Located<String>) -> Result<Draft> {
    let path = rules.path(&rules.value);
    match game.preset(&rules.value) {
        Ok(draft) => Ok(draft),
        Err(_) if path.is_file() || path.extension().is_some() => from_file(game, &path),
        Err(error) => bail!("{error}, or give a TOML file"),
    }
}

/// A rules file has parameters, and may name the `preset` that they change and the `game` that they are for.
fn from_file(game: &Game, path: &Path) -> Result<Draft> {
    let settings = toml_file::read(path, if game.is_custom() { Arrays::Whole } else { Arrays::Split })?;
    let key = |setting: &Located<toml_file::Setting>| text::key(&setting.value.keys.join("."));
    let mut draft = match settings.iter().find(|setting| key(setting) == "preset") {
        Some(preset) => preset.locate(game.preset(&preset.value.text))?,
        None => game.default_rules(),
    };
    for (position, setting) in settings.iter().enumerate() {
        let (name, value) = (key(setting), &setting.value.text);
        let mut apply = || -> Result<()> {
            match name.as_str() {
                _ if settings[..position].iter().any(|earlier| key(earlier) == name) => {
                    bail!("{name} is set twice; keep one")
                }
                "preset" => Ok(()),
                "game" if value.eq_ignore_ascii_case(game.name()) => Ok(()),
                "game" => {
                    bail!("these rules are for {value}, but the game here is {}; choose with --game", game.name())
                }
                _ => draft.set(&name, value, &setting.value.json),
            }
        };
        setting.locate(apply())?;
    }
    draft.finish().context(path.display())?;
    Ok(draft)
}
