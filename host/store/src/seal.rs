//! What a finished league says of itself, so that any later change to it shows.

use std::collections::BTreeMap;

use bout_core::{Digest, Limits};
use bout_league::{League, Tally};
use serde::{Deserialize, Serialize};

/// Holds counts only, so that a better way of rating in a later release leaves it true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub matches: u64,
    pub hash: Digest,
    /// No match's hash covers the league's default limits.
    pub limits: Limits,
    /// By name: won, drawn, lost and violations.
    pub standings: BTreeMap<String, [u64; 4]>,
}

impl Seal {
    pub fn new(league: &League, tally: &Tally) -> Self {
        let mut counts = vec![[0; 4]; league.entries().len()];
        for (&[low, high], pair) in &tally.pairings {
            let low_side = [pair.won, pair.drawn, pair.lost, pair.violations[0]];
            let high_side = [pair.lost, pair.drawn, pair.won, pair.violations[1]];
            for (entry, side) in [(low, low_side), (high, high_side)] {
                counts[entry].iter_mut().zip(side).for_each(|(count, more)| *count += more);
            }
        }
        let standings = league.entries().iter().map(|entry| entry.bot.name.clone()).zip(counts).collect();
        Self { matches: tally.matches, hash: tally.hash(), limits: league.settings.limits, standings }
    }
}
