//! From `--vary` flags to every combination of their values, each as a field that is ready to play.

use anyhow::{Context, Result, bail, ensure};
use bout_core::{GameKind, Limit, text};
use bout_league::{League, Settings};

use crate::{
    field::Field,
    setup::{Plan, Typed},
};

/// The key that varies the preset or the rules file, and not one figure.
const RULES: &str = "rules";
const MOST_RULE_SETS: usize = 1000;

/// One `--vary`.
#[derive(Clone)]
pub struct Variable {
    key: String,
    values: Vec<String>,
}

/// One value for each variable, in the order of the flags.
#[derive(Clone, Default)]
pub struct Point(pub Vec<(String, String)>);

impl Variable {
    pub fn parse(typed: &str) -> Result<Self> {
        let (key, values) = typed.split_once('=').context("write KEY=A,B,…, as in energy_max=3,4,5")?;
        let (key, values) =
            (text::key(key), values.split(',').map(|value| value.trim().to_owned()).collect::<Vec<_>>());
        ensure!(Limit::named(&key).is_err(), "{key} is a limit, not a rule; `bout tune` tries out budgets");
        ensure!(!values.iter().any(String::is_empty), "a value is empty; write {key}=A,B,…");
        if let Some(value) = repeated(values.iter()) {
            bail!("{value} is there twice; keep one");
        }
        Ok(Self { key, values })
    }
}

/// The last variable changes fastest.
pub fn points(variables: &[Variable]) -> Result<Vec<Point>> {
    if let Some(key) = repeated(variables.iter().map(|variable| &variable.key)) {
        bail!("{key} is varied twice; give all its values to one --vary");
    }
    let count = variables.iter().fold(1, |count: usize, variable| count.saturating_mul(variable.values.len()));
    ensure!(count <= MOST_RULE_SETS, "that grid has {count} rule sets, and the most is {MOST_RULE_SETS}; vary less");
    Ok(variables.iter().fold(vec![Point::default()], |points, Variable { key, values }| {
        let extended = |point: &Point, value: &String| Point([&point.0[..], &[(key.clone(), value.clone())]].concat());
        points.iter().flat_map(|point| values.iter().map(|value| extended(point, value))).collect()
    }))
}

fn repeated<'a>(items: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = std::collections::BTreeSet::new();
    items.into_iter().find(|item| !seen.insert(*item))
}

impl Point {
    /// "v2, hp=5".
    pub fn label(&self) -> String {
        let parts =
            self.0.iter().map(|(key, value)| if key == RULES { value.clone() } else { format!("{key}={value}") });
        parts.collect::<Vec<_>>().join(", ")
    }

    /// The same bots, seeds and limits under this point's rules. What is varied overrides what the plan says.
    pub fn field(&self, plan: &Plan, game: GameKind, base: &Field) -> Result<Field> {
        let mut plan = plan.clone();
        for (key, value) in self.0.iter().cloned() {
            match key.as_str() {
                RULES => plan.rules = Some(Typed::flag(value)),
                _ => plan.set.push(Typed::flag((key, value))),
            }
        }
        let referee = plan.referee(game, game.default_rules()).with_context(|| format!("under {}", self.label()))?;
        let settings = Settings { rules: referee.rules().clone(), ..base.league.settings.clone() };
        Ok(Field { referee, league: League::new(settings, base.league.entries().to_vec()), ..base.clone() })
    }
}
