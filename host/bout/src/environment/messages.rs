//! The JSON of the requests and the answers. `docs/env.md` specifies them.

use std::path::PathBuf;

use bout_core::{Digest, MatchOutcome};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with any of the keys save, stop, start and act")]
pub(super) struct Request {
    #[serde(default)]
    pub save: Vec<Save>,
    #[serde(default)]
    pub stop: Vec<usize>,
    #[serde(default)]
    pub start: Vec<Start>,
    #[serde(default)]
    pub act: Vec<Act>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Save {
    #[serde(rename = "match")]
    pub id: usize,
    pub out: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    #[serde(rename = "match")]
    pub id: usize,
    pub players: Vec<Option<Seat>>,
    #[serde(default)]
    pub round: u64,
    pub match_seed: Option<Digest>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a player must be a bot's name, null or {\"outside\": NAME}")]
pub(super) enum Seat {
    Bot(String),
    Outside { outside: String },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Act {
    #[serde(rename = "match")]
    pub id: usize,
    /// May be left out while only one seat is asked.
    pub seat: Option<usize>,
    #[serde(default, deserialize_with = "present")]
    pub command: Option<Value>,
    pub action: Option<usize>,
}

/// A command may itself be null.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

/// One match, after a request has started it or acted in it.
#[derive(Default, Serialize)]
pub(super) struct Status<'a> {
    #[serde(rename = "match")]
    pub id: usize,
    pub step: usize,
    pub asked: Vec<Asked<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<&'a MatchOutcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<Digest>,
    /// A failure of the game, which ends this match only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Default, Serialize)]
pub(super) struct Asked<'a> {
    pub seat: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observation: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub packed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<String>,
}
