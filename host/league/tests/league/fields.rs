//! Leagues of any size and layout, for the tests of schedules.

use std::collections::BTreeSet;

use bout_core::Digest;
use bout_league::{Layout, League, Settings};
use proptest::test_runner::{Config, RngSeed};

use crate::support::league;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn layout(seats: usize, pairings: Option<u32>, finals: Option<u32>) -> Layout {
    Layout { game_sha256: Some(Digest([1; 32])), seats, pairings, finals, ..Layout::default() }
}

/// A bot's name is its position.
pub fn field(bots: usize, per_pair: u32, layout: Layout) -> League {
    let names: Vec<String> = (0..bots).map(|bot| format!("{bot:04}")).collect();
    league(&names.iter().map(String::as_str).collect::<Vec<_>>(), per_pair).with_layout(layout)
}

pub fn reseeded(league: &League, seed: u32) -> League {
    league.with_settings(Settings { seed: seed.to_string(), ..league.settings.clone() })
}

pub fn pairings(league: &League) -> Vec<Vec<usize>> {
    league.timetable().pairings().map(|pairing| pairing.to_vec()).collect()
}

/// Every set of `size` numbers below `count`, sorted, by trying every bit mask.
pub fn subsets(count: usize, size: usize) -> Vec<Vec<usize>> {
    let masks = (0u32..1 << count).filter(|mask| mask.count_ones() as usize == size);
    let sets: BTreeSet<Vec<_>> = masks.map(|mask| (0..count).filter(|bit| mask >> bit & 1 == 1).collect()).collect();
    sets.into_iter().collect()
}

/// How many pairings apart the first bot is from the furthest. None if some bot can't be reached.
pub fn reach(bots: usize, pairings: &[Vec<usize>]) -> Option<usize> {
    let (mut reached, mut distance) = (BTreeSet::from([0]), 0);
    while reached.len() < bots {
        let touched = pairings.iter().filter(|pairing| pairing.iter().any(|bot| reached.contains(bot)));
        let next: BTreeSet<usize> = touched.flatten().copied().collect();
        if next.len() <= reached.len() {
            return None;
        }
        (reached, distance) = (next, distance + 1);
    }
    Some(distance)
}
