//! A language's `recipe.toml`. `guest-sdk/README.md` explains each key.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glob::{MatchOptions, Pattern};
use serde::Deserialize;
use toml::Table;

use crate::Form;
use crate::bindings::{self, Generator};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub title: String,
    pub start_at: String,
    pub note: Option<String>,
    pub script: Option<String>,
    pub output: Option<String>,
    /// Other languages' files and folders, as `language/path`, which this one has at the same path.
    #[serde(default)]
    pub shares: Vec<String>,
    #[serde(default)]
    pub sources: Globs,
    #[serde(default)]
    pub ignore: Globs,
    #[serde(default)]
    pub keep_env: Globs,
    #[serde(default)]
    pub tools: Vec<Tool>,
    #[serde(default)]
    pub packages: Packages,
    #[serde(default)]
    pub steps: Vec<Step>,
    #[serde(default)]
    pub rename_exports: BTreeMap<String, String>,
    #[serde(default)]
    pub names_from_data: bool,
    /// What `{simd}` stands for, in a folder that asks for it.
    pub simd: Option<String>,
    pub game_marker: Option<String>,
    #[serde(default)]
    pub hints: Vec<Hint>,
    /// The `[custom]` section, which `parse` turns into `custom`.
    #[serde(rename = "custom")]
    custom_keys: Option<Table>,
    #[serde(skip)]
    pub custom: Option<Box<CustomRecipe>>,
}

/// How a language serves custom games.
#[derive(Debug)]
pub struct CustomRecipe {
    pub generator: Option<&'static Generator>,
    /// The library's files that only the built-in games need.
    pub omit: Globs,
    /// The language's, with the section's other keys in place of its own.
    pub recipe: Recipe,
}

/// What `bout setup` installs.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Packages {
    pub conda: Vec<String>,
    pub npm: Vec<String>,
}

/// Advice for a failed build whose error contains one of these texts.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub on: Vec<String>,
    pub advice: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub name: String,
    pub check: Vec<String>,
    pub min_version: Option<String>,
    pub install: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub run: Vec<Words>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    pub when: Option<Globs>,
    #[serde(default)]
    pub unless: Globs,
}

/// One word of a command, or some that only certain bots need.
#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a string, or a table with `args` and `when` or `unless`")]
pub enum Words {
    One(String),
    Conditional {
        args: Vec<String>,
        when: Option<Globs>,
        #[serde(default)]
        unless: Globs,
    },
}

impl Recipe {
    /// `recipe_of` gives another language's recipe, for `extends`. Also returns the text with the inherited keys in it.
    pub fn parse<'a>(bytes: &[u8], recipe_of: impl Fn(&str) -> Option<&'a [u8]>) -> Result<(Self, String)> {
        let decode = |bytes: &[u8]| bout_core::text::decode(bytes).ok().context("it is not UTF-8 text");
        let mut text = decode(bytes)?;
        let mut own: Table = text.parse()?;
        if let Some(name) = own.remove("extends") {
            let base = name.as_str().and_then(recipe_of);
            let base = base.with_context(|| format!("`extends` is {name}, but there is no such language"))?;
            let mut keys: Table = decode(base)?.parse().with_context(|| format!("in the recipe of {name}"))?;
            ensure!(!keys.contains_key("extends"), "{name} has `extends` too; name the language that it extends");
            keys.extend(own);
            text = keys.to_string();
        }
        let mut recipe = Self::checked(toml::from_str(&text)?)?;
        if let Some(section) = recipe.custom_keys.take() {
            recipe.custom = Some(Box::new(CustomRecipe::new(text.parse()?, section).context("in [custom]")?));
        }
        Ok((recipe, text))
    }

    fn checked(recipe: Self) -> Result<Self> {
        ensure!(recipe.script.is_some() != recipe.output.is_some(), "it needs either `script` or `output`");
        ensure!(recipe.output.is_some() != recipe.steps.is_empty(), "`output` and `steps` go together");
        ensure!(recipe.steps.iter().all(|step| !step.run.is_empty()), "a step's `run` is empty");
        ensure!(recipe.tools.iter().all(|tool| !tool.check.is_empty()), "a tool's `check` is empty");
        ensure!(recipe.hints.iter().all(|hint| !hint.on.is_empty()), "a hint's `on` is empty");
        let marks_a_game = recipe.game_marker.as_ref().is_none_or(|marker| marker.contains("{game}"));
        ensure!(marks_a_game, "`game_marker` must contain {{game}}");
        Ok(recipe)
    }

    pub fn form(&self) -> Form {
        if self.output.as_ref().is_none_or(|output| output.ends_with(".js")) { Form::Script } else { Form::Component }
    }
}

impl CustomRecipe {
    fn new(mut keys: Table, mut section: Table) -> Result<Self> {
        let name: Option<String> = section.remove("bindings").map(toml::Value::try_into).transpose()?;
        let omit = section.remove("omit").map(toml::Value::try_into).transpose()?.unwrap_or_default();
        keys.extend(section);
        let generator = name.as_deref().map(bindings::named).transpose()?;
        Ok(Self { generator, omit, recipe: Recipe::checked(keys.try_into()?)? })
    }
}

impl Hint {
    pub fn applies_to(&self, failure: &str) -> bool {
        self.on.iter().any(|text| failure.contains(text))
    }
}

impl Step {
    /// The command for a bot with these files; empty if the step is not for it.
    pub fn words_for(&self, files: &[String]) -> Vec<&str> {
        let found = |globs: &Globs| files.iter().any(|file| globs.matches(file));
        let applies = |when: &Option<Globs>, unless| when.as_ref().is_none_or(found) && !found(unless);
        let words = self.run.iter().filter(|_| applies(&self.when, &self.unless)).flat_map(|words| match words {
            Words::One(word) => std::slice::from_ref(word),
            Words::Conditional { args, when, unless } if applies(when, unless) => args,
            Words::Conditional { .. } => &[],
        });
        words.map(String::as_str).collect()
    }
}

/// Patterns as a shell reads them: `*` stays within a name, and ignores hidden files.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Globs(Vec<Pattern>);

impl Globs {
    pub fn matches(&self, path: &str) -> bool {
        let options =
            MatchOptions { case_sensitive: true, require_literal_separator: true, require_literal_leading_dot: true };
        self.0.iter().any(|pattern| pattern.matches_with(path, options))
    }

    pub fn patterns(&self) -> Vec<&str> {
        self.0.iter().map(Pattern::as_str).collect()
    }
}

impl TryFrom<Vec<String>> for Globs {
    type Error = glob::PatternError;

    fn try_from(patterns: Vec<String>) -> Result<Self, Self::Error> {
        patterns.iter().map(|pattern| Pattern::new(pattern)).collect::<Result<_, _>>().map(Self)
    }
}
