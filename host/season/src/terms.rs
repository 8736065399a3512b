//! What a season publishes when it opens, and its commitment to that. `docs/ladder-api.md` gives the bytes.

use bout_core::{Contestant, Digest, Limit, Limits, Preimage};
use bout_league::{Arrival, Entry, Layout, RankBy, Settings};
use serde::Serialize;
use serde_json::Value;

/// All that decides a season's matches, except the entries, with a hash in the seed's place.
#[derive(Clone, Debug, Serialize)]
pub struct SeasonTerms {
    pub season: u32,
    /// The ladder's public Ed25519 key.
    pub key: Digest,
    pub game: String,
    pub rules: Value,
    pub per_pair: u32,
    pub limits: Limits,
    pub meter: String,
    pub seed_hash: Digest,
    #[serde(skip_serializing_if = "Layout::is_default")]
    pub layout: Layout,
}

impl SeasonTerms {
    pub fn new(season: u32, key: Digest, settings: &Settings, layout: Layout) -> Self {
        let Settings { game, rules, seed, per_pair, limits, meter } = settings.clone();
        let seed_hash = Preimage::new("bout seed").text(&seed).finish();
        Self { season, key, game, rules, per_pair, limits, meter, seed_hash, layout }
    }

    pub fn commitment(&self) -> Digest {
        let mut preimage = Preimage::new("bout season");
        preimage.u32(self.season).digest(self.key).text(&self.game).text(&self.rules.to_string()).u32(self.per_pair);
        for limit in Limit::ALL {
            preimage.u64(self.limits.get(limit));
        }
        preimage.text(&self.meter).digest(self.seed_hash);
        if !self.layout.is_default() {
            let Layout { game_sha256, referee_runtime, seats, rank_by, pairings, finals } = self.layout;
            for digest in [game_sha256, referee_runtime] {
                preimage.text(&digest.map(|digest| digest.to_string()).unwrap_or_default());
            }
            preimage.u32(seats as u32).text(match rank_by {
                RankBy::Wins => "wins",
                RankBy::Score => "score",
            });
            for count in [pairings, finals] {
                preimage.text(&count.map(|count| count.to_string()).unwrap_or_default());
            }
        }
        preimage.finish()
    }
}

/// An entry as a season's league must have it. A name and a digest leave the organiser nothing to choose.
pub fn league_entry(settings: &Settings, number: u32, name: &str, sha256: Digest) -> Entry {
    let bot = Contestant { name: name.into(), sha256, limits: settings.limits };
    Entry { bot, salt: sha256.to_string(), arrival: Some(Arrival::of(number, name)) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_part_of_the_layout_changes_the_commitment() {
        let (game, seed, meter) = ("arena".into(), "secret".into(), "bout-1".into());
        let settings = Settings { game, rules: Value::Null, seed, per_pair: 2, limits: Limits::default(), meter };
        let (plain, digest) = (Layout::default(), Digest::of(b"game"));
        let layouts = [
            plain,
            Layout { game_sha256: Some(digest), ..plain },
            Layout { game_sha256: Some(Digest::of(b"other")), ..plain },
            Layout { referee_runtime: Some(digest), ..plain },
            Layout { seats: 3, ..plain },
            Layout { rank_by: RankBy::Score, ..plain },
            Layout { pairings: Some(3), ..plain },
            Layout { pairings: Some(4), ..plain },
            Layout { finals: Some(3), ..plain },
        ];
        let commitments = layouts.map(|layout| SeasonTerms::new(1, digest, &settings, layout).commitment());
        assert_eq!(BTreeSet::from(commitments).len(), layouts.len());
    }
}
