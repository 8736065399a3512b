//! The compact tally of a built-in game's pairing, and the two-seat result that 1.0.0 adds to it.

use bout_core::{Digest, Outcome, Record, WonDrawnLost};

use crate::{MatchBrief, Slot};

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
    pub(crate) faults: [u64; 2],
    pub(crate) forfeits: [u64; 2],
    /// The number and half points of a first leg that its second may still join.
    open_leg: Option<(u32, usize)>,
}

impl PairTally {
    /// For each of the pairing's two entries: that entry and its foe, its results, and its violations.
    pub fn sides(&self, [low, high]: [usize; 2]) -> [([usize; 2], WonDrawnLost, u64); 2] {
        let results = WonDrawnLost { won: self.won, drawn: self.drawn, lost: self.lost };
        [([low, high], results, self.violations[0]), ([high, low], results.reversed(), self.violations[1])]
    }

    pub fn add(&mut self, slot: Slot, result: &MatchResult) {
        self.add_match(slot, &result.into());
    }

    pub(crate) fn add_match(&mut self, slot: Slot, result: &MatchBrief) {
        let own_seat = usize::from(slot.is_second_leg());
        let leg = WonDrawnLost::of_seat(&result.outcome, own_seat);
        let half_points = leg.half_points() as usize;
        self.won += leg.won;
        self.drawn += leg.drawn;
        self.lost += leg.lost;
        for (side, seat) in [own_seat, 1 - own_seat].into_iter().enumerate() {
            self.violations[side] += u64::from(result.violations[seat]);
            self.faults[side] += result.faults_of(seat);
            self.forfeits[side] += u64::from(result.outcome.forfeited.contains(seat));
        }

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
