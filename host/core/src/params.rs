//! The parameters that one bot is given: text that it can read by key, without being built again.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{short_bytes, text};

const MAX_KEY_BYTES: usize = 100;
/// Of one bot's keys and values together. Every match's `meter_hash` covers them.
const MAX_BYTES: usize = 32 << 10;

/// One bot's parameters, in the order of their keys. Its JSON is an object of strings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct Params(BTreeMap<String, String>);

impl Params {
    /// The text of one parameter.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Each key with its text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a parameter, or replaces its text.
    #[doc(hidden)]
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let mut all = self.0.clone();
        all.insert(key.into(), value.into());
        *self = all.try_into()?;
        Ok(())
    }
}

impl TryFrom<BTreeMap<String, String>> for Params {
    type Error = String;

    fn try_from(all: BTreeMap<String, String>) -> Result<Self, String> {
        let is_wrong = |key: &&String| !(1..=MAX_KEY_BYTES).contains(&key.len()) || key.chars().any(text::is_control);
        if let Some(key) = all.keys().find(is_wrong) {
            let shown = text::printable(&format!("{key:.40}"));
            return Err(format!(
                "\"{shown}\" is not a parameter's key; use from 1 to {MAX_KEY_BYTES} plain characters"
            ));
        }
        if all.iter().map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_BYTES {
            let limit = short_bytes(MAX_BYTES as u64);
            return Err(format!("a bot's parameters have over {limit}; put large data in a file of the bot"));
        }
        Ok(Self(all))
    }
}

/// As they are typed: `caution=0.7, depth=3`.
impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(", "))
    }
}
