//! What a season publishes when it opens, and its commitment to that. `docs/ladder-api.md` gives the bytes.

use bout_core::{Contestant, Digest, Limit, Limits, Preimage};
use bout_league::{Arrival, Entry, Settings};
use serde::Serialize;
use serde_json::Value;

/// All that decides a season's matches, except the entries, with a hash in the seed's place.
#[derive(Clone, Debug, Serialize)]
pub struct Terms {
    pub season: u32,
    /// The ladder's public Ed25519 key.
    pub key: Digest,
    pub game: String,
    pub rules: Value,
    pub per_pair: u32,
    pub limits: Limits,
    pub meter: String,
    pub seed_hash: Digest,
}

impl Terms {
    pub fn new(season: u32, key: Digest, settings: &Settings) -> Self {
        let Settings { game, rules, seed, per_pair, limits, meter } = settings.clone();
        let seed_hash = Preimage::new("bout seed").text(&seed).finish();
        Self { season, key, game, rules, per_pair, limits, meter, seed_hash }
    }

    pub fn commitment(&self) -> Digest {
        let mut preimage = Preimage::new("bout season");
        preimage.u32(self.season).digest(self.key).text(&self.game).text(&self.rules.to_string()).u32(self.per_pair);
        for limit in Limit::ALL {
            preimage.u64(self.limits.get(limit));
        }
        preimage.text(&self.meter).digest(self.seed_hash).finish()
    }
}

/// An entry as a season's league must have it. A name and a digest leave the organiser nothing to choose.
pub fn league_entry(settings: &Settings, number: u32, name: &str, sha256: Digest) -> Entry {
    let bot = Contestant { name: name.into(), sha256, limits: settings.limits };
    Entry { bot, salt: sha256.to_string(), arrival: Some(Arrival::of(number, name)) }
}
