//! A match of any game that stands alone.

use std::sync::Arc;

use serde_json::Value;

use crate::{
    BuiltIn, Contestant, CustomRules, Difference, Digest, Equipment, GameKind, HostFailure, MAX_SEATS, MatchRecord,
    Params, RULES_GIVE, Replay, ReplayError, Rulebook, RulebookKind, Seating, custom,
    replay::{StoredBots, altered, field},
};

/// One match, with all that is needed to show it and to check it.
#[derive(Clone)]
pub struct MatchReplay {
    /// The game and its rules.
    #[doc(hidden)]
    pub rulebook: Arc<dyn Rulebook>,
    /// The match's seed.
    pub seed: Digest,
    /// In seat order.
    pub bots: Vec<Contestant>,
    /// The meter's name, and then the bots' runtimes and parameters if they have any.
    pub meter: String,
    /// The commands, the fuel, the outcome and the hashes.
    pub record: MatchRecord,
}

impl MatchReplay {
    /// What `bout match --json` prints.
    pub fn json(&self) -> Value {
        self.rulebook.json(&self.seating(), &self.record)
    }

    /// The parameters that the bot in this seat was given.
    pub fn params(&self, seat: usize) -> Params {
        Equipment::params_of_seat(&self.meter, seat)
    }

    #[doc(hidden)]
    pub fn new(rulebook: Arc<dyn Rulebook>, seating: Seating<'_>, record: MatchRecord) -> Self {
        let bots = seating.bots.into_iter().cloned().collect();
        Self { rulebook, seed: seating.seed, bots, meter: seating.meter.into(), record }
    }

    #[doc(hidden)]
    pub fn seating(&self) -> Seating<'_> {
        Seating { seed: self.seed, bots: self.bots.iter().collect(), meter: self.meter.as_str().into() }
    }

    /// Takes the JSON at its word. A custom game's rulebook has no referee yet.
    #[doc(hidden)]
    pub fn from_json(json: &Value, games: &[GameKind]) -> Result<Self, ReplayError> {
        if json["format"] != 2 || json.get("game_sha256").is_none() {
            return Replay::from_json(json, games).map(Self::from);
        }
        let StoredBots { bots, starts, meter } = StoredBots::read(json)?;
        if !(1..=MAX_SEATS).contains(&bots.len()) {
            return Err(altered("bots", format!("a match has from 1 to {MAX_SEATS} bots")));
        }
        let rules = CustomRules {
            game: field(json, "game")?,
            sha256: field(json, "game_sha256")?,
            seats: bots.len(),
            rules: json["rules"].clone(),
            referee: None,
        };
        let seating = Seating { seed: field(json, "seed")?, bots: bots.iter().collect(), meter: meter.into() };
        let record = custom::read(json, &rules, &seating, starts)?;
        Ok(Self::new(Arc::new(rules), seating, record))
    }

    /// Checks, with no bot, that every field of the JSON that this was read from follows from its commands.
    #[doc(hidden)]
    pub fn check(&self, json: &Value) -> Result<Option<Difference>, HostFailure> {
        let seating = self.seating();
        let followed = self.rulebook.follow(&seating, &self.record)?;
        // Where the commands run out, an earlier step may already differ, and is the better place to name.
        let expected = self.rulebook.json(&seating, followed.as_ref().unwrap_or(&self.record));
        Ok(self.rulebook.compare(json, &expected, RULES_GIVE).or(followed.err()))
    }

    /// As [`Self::check`], but of a custom game whose referee is not at hand it checks only the hashes.
    #[doc(hidden)]
    pub fn check_if_possible(&self, json: &Value) -> Result<Option<Difference>, HostFailure> {
        let RulebookKind::Custom(rules @ CustomRules { referee: None, .. }) = self.rulebook.kind() else {
            return self.check(json);
        };
        let rehashed = custom::with_hashes(rules, &self.seating(), self.record.clone());
        Ok(rules.compare(json, &rules.json(&self.seating(), &rehashed), "its steps give"))
    }
}

impl From<Replay> for MatchReplay {
    fn from(Replay { referee, seed, bots, meter, record }: Replay) -> Self {
        Self { rulebook: Arc::new(BuiltIn(referee)), seed, bots: bots.into(), meter, record: (&record).into() }
    }
}
