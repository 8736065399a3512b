//! Adds up results as they stream past, in memory that does not grow with the number of matches.

use std::collections::BTreeMap;

use bout_core::{Digest, Outcome, Record, Seat, WonDrawnLost};
use sha2::{Digest as _, Sha256};

use crate::Slot;

/// Takes a league's results in schedule order.
#[derive(Clone, Debug)]
pub struct Tally {
    pub matches: u64,
    pub pairings: BTreeMap<[usize; 2], PairTally>,
    /// How many matches ended for each reason: `[with a winner, drawn]`.
    pub endings: BTreeMap<String, [u64; 2]>,
    pub wins_by_seat: [u64; 2],
    pub steps: u64,
    hasher: Sha256,
}

/// What the standings need of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchResult {
    pub outcome: Outcome,
    pub violations: [u32; 2],
    pub steps: u32,
    pub hash: Digest,
    pub meter_hash: Digest,
}

/// One pairing's results, from the side of its lower name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PairTally {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    /// Whole pairs by the half points scored, 0 to 4. The legs share a board, so a pair is the independent sample.
    pub pairs: [u64; 5],
    /// Matches without their other leg, by the half points scored, 0 to 2.
    pub lone_legs: [u64; 3],
    /// The lower name's, and its foe's.
    pub violations: [u64; 2],
    /// The number and half points of a first leg that its second may still join.
    open_leg: Option<(u32, usize)>,
}

impl Default for Tally {
    fn default() -> Self {
        let (pairings, endings) = Default::default();
        Self { matches: 0, pairings, endings, wins_by_seat: [0; 2], steps: 0, hasher: Sha256::new() }
    }
}

impl Tally {
    pub fn add(&mut self, slot: Slot, result: &MatchResult) {
        self.matches += 1;
        self.steps += u64::from(result.steps);
        self.hasher.update(result.hash.0);
        self.hasher.update(result.meter_hash.0);
        self.pairings.entry(slot.pairing).or_default().add(slot, result);

        let Outcome { winner, reason } = &result.outcome;
        if let Some(seat) = winner {
            self.wins_by_seat[seat.index()] += 1;
        }
        let ending = match self.endings.get_mut(&**reason) {
            Some(ending) => ending,
            None => self.endings.entry(reason.to_string()).or_default(),
        };
        ending[usize::from(winner.is_none())] += 1;
    }

    /// SHA-256 over each match's `hash` and `meter_hash`.
    pub fn hash(&self) -> Digest {
        Digest(self.hasher.clone().finalize().into())
    }
}

impl PairTally {
    /// For each of the pairing's two entries: that entry and its foe, its results, and its violations.
    pub fn sides(&self, [low, high]: [usize; 2]) -> [([usize; 2], WonDrawnLost, u64); 2] {
        let results = WonDrawnLost { won: self.won, drawn: self.drawn, lost: self.lost };
        [([low, high], results, self.violations[0]), ([high, low], results.reversed(), self.violations[1])]
    }

    pub fn add(&mut self, slot: Slot, result: &MatchResult) {
        let own_seat = usize::from(slot.is_second_leg());
        let leg = WonDrawnLost::of(result.outcome.winner, Seat::BOTH[own_seat]);
        let half_points = leg.half_points() as usize;
        self.won += leg.won;
        self.drawn += leg.drawn;
        self.lost += leg.lost;
        self.violations[0] += u64::from(result.violations[own_seat]);
        self.violations[1] += u64::from(result.violations[1 - own_seat]);

        match self.open_leg.take() {
            Some((number, first)) if number + 1 == slot.number => {
                self.lone_legs[first] -= 1;
                self.pairs[first + half_points] += 1;
            }
            _ => {
                self.lone_legs[half_points] += 1;
                self.open_leg = (!slot.is_second_leg()).then_some((slot.number, half_points));
            }
        }
    }
}

impl From<&Record> for MatchResult {
    fn from(record: &Record) -> Self {
        let Record { violations, hash, meter_hash, .. } = *record;
        Self { outcome: record.outcome.clone(), violations, steps: record.steps.len() as u32, hash, meter_hash }
    }
}
