//! A built-in game's match that stands alone, and reading one from its JSON.

use std::sync::Arc;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    Contestant, Difference, Digest, Equipment, Fuel, GameKind, Limits, Lineup, MatchReplay, Params, Record, Referee,
    Runtime, Seating, seed, text,
};

/// The latest version of the replay's JSON. A replay stays in format 1 unless it has something that 1.0.0 did not.
pub const REPLAY_FORMAT: u64 = 2;

#[derive(Clone)]
pub struct Replay {
    pub referee: Arc<dyn Referee>,
    pub seed: Digest,
    pub bots: [Contestant; 2],
    /// As in a [`Lineup`].
    pub meter: String,
    pub record: Record,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// Not a replay that this release can read.
    #[error("{0}")]
    Unreadable(String),
    /// A replay, but none that the engine could have written.
    #[error("{}: {}", .0.at, .0.what)]
    Altered(Difference),
}

#[derive(Deserialize)]
struct StoredBot {
    name: String,
    sha256: Digest,
    starts: Vec<Fuel>,
    limits: Limits,
    runtime: Option<Digest>,
    #[serde(default)]
    params: Params,
}

/// What a replay's JSON says of its bots, in seat order.
pub(crate) struct StoredBots {
    pub bots: Vec<Contestant>,
    pub starts: Vec<Vec<Fuel>>,
    /// As in a [`Seating`].
    pub meter: String,
}

impl StoredBots {
    pub fn read(json: &Value) -> Result<Self, ReplayError> {
        let stored: Vec<StoredBot> = field(json, "bots")?;
        stored.iter().try_for_each(|bot| bot.limits.check()).map_err(|error| altered("bots", error))?;
        let equipment = stored.iter().map(|bot| {
            Ok(Equipment { runtime: bot.runtime.map(Runtime::find).transpose()?, params: bot.params.clone() })
        });
        let equipment = equipment.collect::<Result<Vec<_>, _>>().map_err(ReplayError::Unreadable)?;
        let meter = Equipment::match_meter(&field::<String>(json, "meter")?, &equipment);
        let split = |StoredBot { name, sha256, limits, starts, .. }| (Contestant { name, sha256, limits }, starts);
        let (bots, starts) = stored.into_iter().map(split).unzip();
        Ok(Self { bots, starts, meter })
    }
}

pub(crate) fn bots_json<'a>(seating: &Seating<'_>, starts: impl Iterator<Item = &'a Vec<Fuel>>) -> Vec<Value> {
    let bots = seating.bots.iter().zip(starts).enumerate().map(|(seat, (bot, starts))| {
        let mut json = json!({
            "name": bot.name,
            "sha256": bot.sha256,
            "seed": format!("{:016x}", seed::of_seat_number(seating.seed, seat)),
            "starts": starts,
            "limits": bot.limits,
        });
        let Equipment { runtime, params } = Equipment::of_seat(&seating.meter, seat);
        if let Some(runtime) = runtime {
            json["runtime"] = json!(runtime);
        }
        if !params.is_empty() {
            json["params"] = json!(params);
        }
        if bot.is_outside() {
            json["outside"] = true.into();
        }
        json
    });
    bots.collect()
}

/// Whether one of a replay's `bots` has a key that format 1 lacks.
pub(crate) fn needs_format_2(bot: &Value) -> bool {
    ["runtime", "params", "outside"].into_iter().any(|key| bot.get(key).is_some())
}

impl Replay {
    pub fn new(referee: Arc<dyn Referee>, lineup: Lineup<'_>, record: Record) -> Self {
        Self { referee, seed: lineup.seed, bots: lineup.bots.map(Clone::clone), meter: lineup.meter.into(), record }
    }

    pub fn lineup(&self) -> Lineup<'_> {
        Lineup { seed: self.seed, bots: self.bots.each_ref(), meter: &self.meter }
    }

    pub fn json(&self) -> Value {
        self.referee.json(self.lineup(), &self.record)
    }

    /// The JSON in a file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Value, ReplayError> {
        let text = text::decode(bytes).map_err(ReplayError::Unreadable)?;
        serde_json::from_str(&text).map_err(|error| {
            let cause = if error.is_eof() { "it is empty or cut off" } else { "it is not one JSON value" };
            ReplayError::Unreadable(format!("{cause} ({error}); `bout match A B --out FILE` writes a replay"))
        })
    }

    /// Takes the JSON at its word. [`check`](Self::check) says whether it holds together.
    pub fn from_json(json: &Value, games: &[GameKind]) -> Result<Self, ReplayError> {
        let unreadable = |message| Err(ReplayError::Unreadable(message));
        let game = match (json["format"].as_u64(), json["game"].as_str()) {
            (Some(1), Some(game)) => game,
            (Some(2), Some(game)) if (0..2).any(|seat| needs_format_2(&json["bots"][seat])) => game,
            (Some(2), _) => {
                return unreadable(
                    "it has replay format 2, but not as this release writes it; use a newer bout, or get the file again"
                        .into(),
                );
            }
            (Some(format), _) if format > REPLAY_FORMAT => {
                return unreadable(format!(
                    "it has replay format {format}, and this release reads up to {REPLAY_FORMAT}; use a newer bout"
                ));
            }
            _ => {
                return unreadable("the file is JSON, but not a replay; `bout match A B --out FILE` writes one".into());
            }
        };
        let game = GameKind::find(games, game).map_err(|error| ReplayError::Unreadable(error.to_string()))?;
        let referee = game.referee(&json["rules"]).map_err(|error| altered("rules", error))?;

        let StoredBots { bots, starts, meter } = StoredBots::read(json)?;
        let (Ok(bots), Ok(starts)) = (bots.try_into(), starts.try_into()) else {
            return Err(altered("bots", format!("a match of {} has two bots", game.name)));
        };
        let record = Record {
            starts,
            steps: referee.read_steps(json),
            violations: [0; 2],
            outcome: field(json, "outcome")?,
            hash: field(json, "hash")?,
            meter_hash: field(json, "meter_hash")?,
        };
        let mut replay = Self { referee, seed: field(json, "seed")?, bots, meter, record };
        // The JSON has no total of violations, so it is counted here.
        if let Ok(followed) = replay.referee.follow(replay.lineup(), &replay.record) {
            replay.record.violations = followed.violations;
        }
        Ok(replay)
    }

    /// Checks, with no bot, that every field of the JSON that this was read from follows from its commands.
    pub fn check(&self, json: &Value) -> Result<(), Difference> {
        let difference =
            MatchReplay::from(self.clone()).check(json).expect("a built-in game needs nothing of the host");
        difference.map_or(Ok(()), Err)
    }
}

pub(crate) fn field<T: DeserializeOwned>(json: &Value, key: &str) -> Result<T, ReplayError> {
    T::deserialize(&json[key]).map_err(|error| altered(key, error))
}

pub(crate) fn altered(at: &str, what: impl ToString) -> ReplayError {
    ReplayError::Altered(Difference { at: at.into(), what: what.to_string() })
}
