//! The terms as 1.0.0 has them: those of a season with the default layout.

use bout_core::{Digest, Limits};
use bout_league::{Layout, Settings};
use serde::Serialize;
use serde_json::Value;

use crate::SeasonTerms;

/// [`SeasonTerms`] without the layout.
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
        SeasonTerms::new(season, key, settings, Layout::default()).into()
    }

    /// That of a season with these terms and the default layout.
    pub fn commitment(&self) -> Digest {
        let Self { season, key, game, rules, per_pair, limits, meter, seed_hash } = self.clone();
        let layout = Layout::default();
        SeasonTerms { season, key, game, rules, per_pair, limits, meter, seed_hash, layout }.commitment()
    }
}

impl From<SeasonTerms> for Terms {
    fn from(SeasonTerms { season, key, game, rules, per_pair, limits, meter, seed_hash, .. }: SeasonTerms) -> Self {
        Self { season, key, game, rules, per_pair, limits, meter, seed_hash }
    }
}
