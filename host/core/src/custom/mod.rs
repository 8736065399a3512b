//! A custom game under one set of rules. Its record has every command and violation, so reading a match needs no referee.

mod account;
mod json;
mod recorder;
mod sketch;

use std::{any::Any, sync::Arc};

pub use account::value_in_words;
pub use recorder::Recorder;
use serde_json::Value;

use crate::{
    AccountLine, Difference, Digest, HostFailure, MatchRecord, Rulebook, RulebookKind, Seating, StepFilter, View,
    difference,
};

#[derive(Clone)]
pub struct CustomRules {
    pub game: String,
    pub sha256: Digest,
    pub seats: usize,
    pub rules: Value,
    /// None where a match is only read.
    pub referee: Option<Arc<dyn CustomReferee>>,
}

/// A custom game's referee, loaded in a sandbox.
pub trait CustomReferee: Any + Send + Sync {
    /// As [`Rulebook::follow`].
    fn follow(
        &self,
        rules: &CustomRules,
        seating: &Seating<'_>,
        record: &MatchRecord,
    ) -> Result<Result<MatchRecord, Difference>, HostFailure>;

    /// As [`Rulebook::view`].
    fn view(&self, rules: &CustomRules, seating: &Seating<'_>, record: &MatchRecord) -> Result<View, HostFailure>;
}

impl Rulebook for CustomRules {
    fn kind(&self) -> RulebookKind<'_> {
        RulebookKind::Custom(self)
    }

    fn game(&self) -> &str {
        &self.game
    }

    fn rules(&self) -> &Value {
        &self.rules
    }

    fn seats(&self) -> usize {
        self.seats
    }

    fn parameters(&self) -> Vec<(String, String)> {
        account::parameters("", &self.rules)
    }

    fn follow(
        &self,
        seating: &Seating<'_>,
        record: &MatchRecord,
    ) -> Result<Result<MatchRecord, Difference>, HostFailure> {
        let not_loaded = || HostFailure(format!("the referee of {} is not loaded", self.game));
        self.referee.as_ref().ok_or_else(not_loaded)?.follow(self, seating, record)
    }

    fn json(&self, seating: &Seating<'_>, record: &MatchRecord) -> Value {
        json::write(self, seating, record)
    }

    fn compare(&self, stored: &Value, found: &Value, source: &str) -> Option<Difference> {
        difference::between_replays(stored, found, &[("steps", "step")], source)
    }

    fn places(&self, _: Digest, record: &MatchRecord) -> Vec<String> {
        (0..=record.steps()).map(|step| format!("step {step}")).collect()
    }

    fn account(&self, seating: &Seating<'_>, record: &MatchRecord, is_shown: StepFilter<'_>) -> Vec<AccountLine> {
        account::lines(self, seating, record, is_shown)
    }

    fn sketch(&self, seating: &Seating<'_>, record: &MatchRecord, steps: usize) -> Result<Vec<String>, HostFailure> {
        Ok(self.view(seating, record)?.map(|view| sketch::lines(&view, seating, steps)).unwrap_or_default())
    }

    fn view(&self, seating: &Seating<'_>, record: &MatchRecord) -> Result<Option<View>, HostFailure> {
        self.referee.as_ref().map(|referee| referee.view(self, seating, record)).transpose()
    }
}

pub(crate) use {json::read, recorder::with_hashes};
