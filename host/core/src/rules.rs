//! From a preset and some changed figures to a referee, refusing by name what makes no sense.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::{Figure, Narrate, Referee, Refereed, text};

/// A game before its rules are chosen: one line in the list of games.
#[derive(Clone, Copy)]
pub struct GameKind {
    pub name: &'static str,
    pub figures: &'static [Figure],
    pub draws: &'static [&'static str],
    presets: fn() -> Vec<(&'static str, Value)>,
    referee: fn(&Value) -> Result<Arc<dyn Referee>, String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

impl GameKind {
    pub const fn of<G: Narrate>() -> Self {
        Self {
            name: G::NAME,
            figures: G::FIGURES,
            draws: G::DRAWS,
            presets: || G::presets().into_iter().map(|(name, rules)| (name, json!(rules))).collect(),
            referee: |rules| {
                let rules = serde_json::from_value(rules.clone()).map_err(|error| error.to_string())?;
                Ok(Arc::new(Refereed::<G>::new(rules)?))
            },
        }
    }

    /// Finds a game by its name, in any letter case.
    pub fn find(games: &[Self], name: &str) -> Result<Self, RulesError> {
        let found = games.iter().find(|game| game.name.eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| RulesError(text::unknown("game", name, games.iter().map(|game| game.name))))
    }

    /// The default first.
    pub fn preset_names(&self) -> Vec<&'static str> {
        (self.presets)().into_iter().map(|(name, _)| name).collect()
    }

    pub fn default_rules(&self) -> RulesDraft {
        RulesDraft { game: *self, rules: (self.presets)().swap_remove(0).1 }
    }

    /// Rules as a replay or a league stores them, to be changed further.
    pub fn draft(&self, rules: &Value) -> Result<RulesDraft, RulesError> {
        Ok(RulesDraft { game: *self, rules: self.referee(rules)?.rules().clone() })
    }

    pub fn preset(&self, name: &str) -> Result<RulesDraft, RulesError> {
        match (self.presets)().into_iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name.trim())) {
            Some((_, rules)) => Ok(RulesDraft { game: *self, rules }),
            None => Err(RulesError(text::unknown(&format!("{} preset", self.name), name, self.preset_names()))),
        }
    }

    /// The referee for rules as a replay or a league stores them.
    pub fn referee(&self, rules: &Value) -> Result<Arc<dyn Referee>, RulesError> {
        self.figures.iter().try_for_each(|figure| read_figure(rules, figure).map(drop)).map_err(RulesError)?;
        (self.referee)(rules).map_err(RulesError)
    }
}

/// Rules that are still being changed, and may not make sense yet.
#[derive(Clone)]
pub struct RulesDraft {
    game: GameKind,
    rules: Value,
}

impl RulesDraft {
    /// Sets one figure, such as `cost.strike`, to a number as it was typed.
    pub fn set(&mut self, key: &str, typed: &str) -> Result<(), RulesError> {
        let (figures, plain) = (self.game.figures, text::key(key));
        let figure = figures.iter().find(|figure| figure.key == plain).ok_or_else(|| {
            let thing = format!("{} rule", self.game.name);
            RulesError(text::unknown(&thing, key, figures.iter().map(|figure| figure.key)))
        })?;
        let number = crate::parse_amount(typed).ok().filter(|number| figure.range.contains(number));
        let number = number.ok_or_else(|| RulesError(out_of_range(figure, &text::printable(typed))))?;
        *figure.key.split('.').fold(&mut self.rules, |rules, part| &mut rules[part]) = number.into();
        Ok(())
    }

    pub fn finish(&self) -> Result<Arc<dyn Referee>, RulesError> {
        self.game.referee(&self.rules)
    }
}

pub(crate) fn read_figure(rules: &Value, figure: &Figure) -> Result<u64, String> {
    let value = figure.key.split('.').fold(rules, |rules, part| &rules[part]);
    let number = value.as_u64().filter(|number| figure.range.contains(number));
    number.ok_or_else(|| out_of_range(figure, &value.to_string()))
}

fn out_of_range(Figure { key, range }: &Figure, shown: &str) -> String {
    let shown = if shown.is_empty() { "empty" } else { shown };
    format!("the rule {key} is {shown}, but must be a whole number from {} to {}", range.start(), range.end())
}
