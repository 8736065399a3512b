//! From `--rules` and `--set` to a referee.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, bail};
use bout_core::{GameKind, Referee, RulesDraft, text};

use super::{Typed, toml_file};

/// `base` is what the rules are when no preset or file is given.
pub(super) fn referee(
    game: GameKind,
    base: RulesDraft,
    rules: Option<&Typed<String>>,
    set: &[Typed<(String, String)>],
) -> Result<Arc<dyn Referee>> {
    let mut draft = rules.map_or(Ok(base), |rules| rules.locate(preset_or_file(game, rules)))?;
    for figure in set {
        let (key, value) = &figure.value;
        figure.locate(draft.set(key, value).map_err(Into::into))?;
    }
    Ok(draft.finish()?)
}

fn preset_or_file(game: GameKind, rules: &Typed<String>) -> Result<RulesDraft> {
    let path = rules.path(&rules.value);
    match game.preset(&rules.value) {
        Ok(draft) => Ok(draft),
        Err(_) if path.is_file() || path.extension().is_some() => from_file(game, &path),
        Err(error) => bail!("{error}, or give a TOML file"),
    }
}

/// A rules file has figures, and may name the `preset` that they change and the `game` that they are for.
fn from_file(game: GameKind, path: &Path) -> Result<RulesDraft> {
    let settings = toml_file::read(path)?;
    let key = |setting: &Typed<toml_file::Setting>| text::key(&setting.value.keys.join("."));
    let mut draft = match settings.iter().find(|setting| key(setting) == "preset") {
        Some(preset) => preset.locate(game.preset(&preset.value.text).map_err(Into::into))?,
        None => game.default_rules(),
    };
    for (position, setting) in settings.iter().enumerate() {
        let (name, value) = (key(setting), &setting.value.text);
        let mut apply = || match name.as_str() {
            _ if settings[..position].iter().any(|earlier| key(earlier) == name) => {
                bail!("{name} is set twice; keep one")
            }
            "preset" => Ok(()),
            "game" if value.eq_ignore_ascii_case(game.name) => Ok(()),
            "game" => bail!("these rules are for {value}, but the game here is {}; choose with --game", game.name),
            _ => Ok(draft.set(&name, value)?),
        };
        setting.locate(apply())?;
    }
    draft.finish().with_context(|| path.display().to_string())?;
    Ok(draft)
}
