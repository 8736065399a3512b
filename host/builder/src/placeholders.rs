//! Fills in a recipe's `{placeholders}`. Values are never read again, so a path may hold braces.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};

use anyhow::{Context, Result, bail};

#[derive(Default)]
pub struct Placeholders(BTreeMap<&'static str, OsString>);

impl Placeholders {
    pub fn with(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.0.insert(name, value.as_ref().to_owned());
        self
    }

    pub fn fill(&self, template: &str) -> Result<OsString> {
        let mut filled = OsString::new();
        let mut rest = template;
        while let Some(at) = rest.find(['{', '}']) {
            filled.push(&rest[..at]);
            rest = &rest[at..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                filled.push(&rest[..1]);
                rest = &rest[2..];
            } else if let Some((name, after)) = rest.strip_prefix('{').and_then(|it| it.split_once('}')) {
                filled.push(self.value(name).with_context(|| format!("the recipe has no placeholder {{{name}}}"))?);
                rest = after;
            } else {
                bail!("the recipe's {template:?} has an unmatched brace; write it twice");
            }
        }
        filled.push(rest);
        Ok(filled)
    }

    fn value(&self, name: &str) -> Option<OsString> {
        let Some(variable) = name.strip_prefix("env:") else { return self.0.get(name).cloned() };
        let (variable, default) = variable.split_once(":-").unwrap_or((variable, ""));
        Some(env::var_os(variable).filter(|value| !value.is_empty()).unwrap_or_else(|| {
            let (Some(rest), Some(home)) = (default.strip_prefix('~'), dirs::home_dir()) else { return default.into() };
            let mut path = home.into_os_string();
            path.push(rest);
            path
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_each_placeholder_once() {
        let placeholders = Placeholders::default().with("dir", "/a {game}").with("game", "arena");
        assert_eq!(placeholders.fill("-I{dir}/{game}.h {{x}}").unwrap(), "-I/a {game}/arena.h {x}");
        assert_eq!(placeholders.fill("{env:BOUT_NEVER_SET:-plain}").unwrap(), "plain");
        assert_eq!(placeholders.fill("{env:BOUT_NEVER_SET:-~/x}").unwrap(), dirs::home_dir().unwrap().join("x"));
        assert!(placeholders.fill("{gaem}").unwrap_err().to_string().contains("{gaem}"));
        assert!(placeholders.fill("a}b").unwrap_err().to_string().contains("unmatched brace"));
    }
}
