//! From the values to vary to every combination of them, each as a field that is ready to play.

use std::str::FromStr;

use bout_core::{Limit, text};
use bout_league::Settings;

use crate::{
    error::{Context, Error, Result, bail, ensure},
    field::Field,
    plan::Plan,
};

/// The key that varies the preset or the rules file, and not one parameter.
const RULES: &str = "rules";
const MAX_RULE_SETS: usize = 1000;

/// One thing to vary, and its values. Parse it from `KEY=A,B,…`.
///
/// The key is a parameter of the rules, as in `energy_max=3,4,5`, or `rules` for presets and rules files.
#[derive(Clone, Debug)]
pub struct Variable {
    key: String,
    values: Vec<String>,
}

/// One value for each variable, in the order of the variables.
#[derive(Clone, Default)]
pub(super) struct Combination(pub Vec<(String, String)>);

impl FromStr for Variable {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self> {
        let Some((key, values)) = written.split_once('=') else { bail!("write KEY=A,B,…, as in energy_max=3,4,5") };
        let key = text::key(key);
        let values: Vec<_> = values.split(',').map(|value| value.trim().to_owned()).collect();
        ensure!(Limit::named(&key).is_err(), "{key} is a limit, not a rule; `bout tune` tries out budgets");
        ensure!(!values.iter().any(String::is_empty), "a value is empty; write {key}=A,B,…");
        if let Some(value) = repeated(values.iter()) {
            bail!("{value} is there twice; keep one");
        }
        Ok(Self { key, values })
    }
}

/// The last variable changes fastest.
pub(super) fn combinations(variables: &[Variable]) -> Result<Vec<Combination>> {
    if let Some(key) = repeated(variables.iter().map(|variable| &variable.key)) {
        bail!("{key} is varied twice; give all its values to one --vary");
    }
    let count = variables.iter().fold(1, |count: usize, variable| count.saturating_mul(variable.values.len()));
    ensure!(
        count <= MAX_RULE_SETS,
        "that grid has {count} rule sets, and the maximum is {MAX_RULE_SETS}; use fewer values"
    );
    Ok(variables.iter().fold(vec![Combination::default()], |shorter, Variable { key, values }| {
        let extended =
            |start: &Combination, value: &String| Combination([&start.0[..], &[(key.clone(), value.clone())]].concat());
        shorter.iter().flat_map(|start| values.iter().map(|value| extended(start, value))).collect()
    }))
}

fn repeated<'a>(items: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = std::collections::BTreeSet::new();
    items.into_iter().find(|item| !seen.insert(*item))
}

impl Combination {
    /// "v2, hp=5".
    pub fn label(&self) -> String {
        let parts =
            self.0.iter().map(|(key, value)| if key == RULES { value.clone() } else { format!("{key}={value}") });
        parts.collect::<Vec<_>>().join(", ")
    }

    /// The same bots, seeds and limits under these rules. What is varied overrides what the plan says.
    pub fn field(&self, plan: &Plan, base: &Field) -> Result<Field> {
        let plan =
            self.0.iter().fold(
                plan.clone(),
                |plan, (key, value)| if key == RULES { plan.rules(value) } else { plan.rule(key, value) },
            );
        let under = || -> Result<_> {
            let rules = plan.rules_for(&base.game, base.game.default_rules())?;
            Ok((base.host.accepted_rulebook(&base.game, &rules, base.layout().seats)?, rules))
        };
        let (rulebook, rules) = under().context(format!("under {}", self.label()))?;
        let league = base.league.with_settings(Settings { rules, ..base.league.settings.clone() });
        Ok(Field { rulebook, league, ..base.clone() })
    }
}
