//! Made-up results, and simulated bots whose true strengths are known.

use std::collections::BTreeMap;

use bout_core::{Contestant, Digest, Limits, Outcome, Preimage, Seat, seed::Draws};
use bout_league::{Entry, League, MatchResult, PairTally, Settings, Slot};

pub type Pairings = BTreeMap<[usize; 2], PairTally>;

pub fn league(names: &[&str], per_pair: u32) -> League {
    let limits = Limits::default();
    let settings =
        Settings { game: "any".into(), rules: ().into(), seed: "1".into(), per_pair, limits, meter: "any".into() };
    let entry = |name: &&str| Entry {
        bot: Contestant { name: name.to_string(), sha256: Digest([0; 32]), limits },
        salt: String::new(),
        arrival: None,
    };
    League::new(settings, names.iter().map(entry).collect())
}

/// The result in which the slot's lower name scores these half points.
pub fn result(slot: Slot, half_points: usize) -> MatchResult {
    let winner = (half_points != 1).then(|| Seat::BOTH[usize::from(slot.is_second_leg() == (half_points == 2))]);
    let (hash, meter_hash) = (Digest([half_points as u8; 32]), Digest([9; 32]));
    MatchResult { outcome: Outcome { winner, reason: "ko".into() }, violations: [0; 2], steps: 10, hash, meter_hash }
}

/// A pairing from its lower name's half points, match by match.
pub fn pairing(half_points: impl IntoIterator<Item = usize>) -> PairTally {
    let mut tally = PairTally::default();
    for (half_points, number) in half_points.into_iter().zip(0..) {
        let slot = Slot { pairing: [0, 1], number };
        tally.add(slot, &result(slot, half_points));
    }
    tally
}

/// Wins first, then draws, then losses, so that a pair's legs nearly always agree.
pub fn record(won: usize, drawn: usize, lost: usize) -> PairTally {
    pairing([vec![2; won], vec![1; drawn], vec![0; lost]].concat())
}

pub fn round_robin(bots: usize, mut results: impl FnMut(usize, usize) -> PairTally) -> Pairings {
    let pairings = (0..bots).flat_map(|low| (low + 1..bots).map(move |high| [low, high]));
    pairings.map(|[low, high]| ([low, high], results(low, high))).collect()
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -elo / 400.0))
}

/// How the second leg of a pair depends on the first.
#[derive(Clone, Copy, Debug)]
pub enum Legs {
    Independent,
    /// The board suits one bot in either seat.
    Alike,
    /// The board mostly suits one seat.
    Opposed,
    /// Independent, with most even matches drawn.
    Drawish,
}

pub const ALL_LEGS: [Legs; 4] = [Legs::Independent, Legs::Alike, Legs::Opposed, Legs::Drawish];

pub struct Luck(Draws);

impl Luck {
    pub fn new(seed: &str) -> Self {
        Self(Draws::new(Preimage::new("simulation").text(seed).finish()))
    }

    pub fn uniform(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// The half points of both legs, for a bot that expects this share of the points.
    pub fn pair(&mut self, score: f64, legs: Legs) -> [usize; 2] {
        let first = self.uniform();
        let second = match legs {
            Legs::Alike => first,
            Legs::Opposed if self.uniform() < 0.7 => 1.0 - first,
            _ => self.uniform(),
        };
        let half_drawn = if matches!(legs, Legs::Drawish) { 0.6 * score.min(1.0 - score) } else { 0.0 };
        [first, second].map(|luck| usize::from(luck < score - half_drawn) + usize::from(luck < score + half_drawn))
    }

    pub fn pairing(&mut self, score: f64, legs: Legs, pairs: usize) -> PairTally {
        pairing((0..pairs).flat_map(|_| self.pair(score, legs)))
    }
}
