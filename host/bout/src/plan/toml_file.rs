//! A TOML file as a flat list of settings, each with its line, so that any later error can point at it.

use std::path::Path;

use serde_json::{Number, Value};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::Located;
use crate::{
    error::{Error, Result, bail},
    files,
};

const MAX_BYTES: u64 = 16 << 20;

/// What an array in the file gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrays {
    /// A setting for each of its items.
    Split,
    Whole,
}

/// A value with the keys that lead to it.
pub(crate) struct Setting {
    pub keys: Vec<String>,
    pub text: String,
    pub json: Value,
    pub in_array: bool,
}

pub(crate) fn read(path: &Path, arrays: Arrays) -> Result<Vec<Located<Setting>>> {
    let source = files::text_of(path, &files::read_up_to(path, MAX_BYTES)?)?;
    let mut file = File { path, source: &source, arrays, settings: Vec::new() };
    let table = DeTable::parse(&source).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = source.lines().nth(file.line(offset) - 1).unwrap_or_default();
        Error::input(format!("this is not TOML: {}; {}", error.message(), advice(line))).about(file.place(offset))
    })?;
    file.table(&[], table.get_ref())?;
    if file.settings.is_empty() {
        let advice = "save it with its settings, or leave out an optional file to get the defaults";
        bail!("{}: it sets nothing, so it may have been saved empty; {advice}", path.display());
    }
    Ok(file.settings)
}

/// One value as TOML writes it, such as `[1, 2]` or `{ x = 1 }`.
pub(crate) fn parse_value(text: &str) -> Option<Value> {
    DeValue::parse(text.trim()).ok().map(|value| to_json(value.get_ref()))
}

/// What JSON has no form for becomes its text.
fn to_json(value: &DeValue<'_>) -> Value {
    let (number, text) = match value {
        DeValue::Boolean(value) => return (*value).into(),
        DeValue::Array(items) => return items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => {
            return table.iter().map(|(key, value)| (key.get_ref().to_string(), to_json(value.get_ref()))).collect();
        }
        DeValue::String(text) => (None, text.to_string()),
        DeValue::Datetime(time) => (None, time.to_string()),
        DeValue::Float(float) => (float.as_str().parse().ok().and_then(Number::from_f64), float.as_str().into()),
        DeValue::Integer(integer) => {
            let number = i128::from_str_radix(integer.as_str(), integer.radix()).ok().and_then(Number::from_i128);
            (number, integer.as_str().into())
        }
    };
    number.map_or(Value::String(text), Value::Number)
}

/// The most likely fix for a line that does not parse. Text pasted from a page brings characters that can't be seen.
fn advice(line: &str) -> String {
    match line
        .chars()
        .find(|&character| !character.is_ascii() && (character.is_whitespace() || character == '\u{200b}'))
    {
        Some(space) => format!("the line has a special space (U+{:04X}), so type its spaces again", u32::from(space)),
        None if line.starts_with("```") => "remove the ``` lines around the text".into(),
        None => "text goes in straight quotes, as in fuel = \"20M\"".into(),
    }
}

struct File<'a> {
    path: &'a Path,
    source: &'a str,
    arrays: Arrays,
    settings: Vec<Located<Setting>>,
}

impl File<'_> {
    fn table(&mut self, keys: &[String], table: &DeTable<'_>) -> Result<()> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        entries
            .into_iter()
            .try_for_each(|(key, value)| self.value(&[keys, &[key.get_ref().to_string()]].concat(), value, false))
    }

    fn value(&mut self, keys: &[String], value: &Spanned<DeValue<'_>>, in_array: bool) -> Result<()> {
        let place = self.place(value.span().start);
        let text = match value.get_ref() {
            DeValue::Table(table) if !in_array => return self.table(keys, table),
            DeValue::Array(_) if self.arrays == Arrays::Whole => self.source[value.span()].to_owned(),
            DeValue::Array(items) if !in_array => {
                return items.iter().try_for_each(|item| self.value(keys, item, true));
            }
            DeValue::Table(_) | DeValue::Array(_) => {
                bail!("{place}: {} may list only text, as in bots = [\"rusher\", \"mine=bot.wasm\"]", keys.join("."))
            }
            DeValue::String(text) => text.to_string(),
            // As it was written, so that `seed = 7` and `fuel = 1e6` mean what the flags do.
            _ => self.source[value.span()].to_owned(),
        };
        let setting = Setting { keys: keys.to_vec(), text, json: to_json(value.get_ref()), in_array };
        self.settings.push(Located::in_file(setting, self.path, place));
        Ok(())
    }

    fn place(&self, offset: usize) -> String {
        format!("{}, line {}", self.path.display(), self.line(offset))
    }

    fn line(&self, offset: usize) -> usize {
        1 + self.source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}
