//! The bots that meet at one table, and one match between them.

use std::{fmt, ops::Deref};

use bout_core::{Digest, MAX_SEATS, MatchOutcome, MatchRecord, SeatRecord};

use crate::MatchResult;

/// As many of a league's entries as there are seats, by their positions. It derefs to those, in ascending order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pairing {
    entries: [usize; MAX_SEATS],
    seats: u8,
}

impl Deref for Pairing {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.entries[..self.seats.into()]
    }
}

/// Takes up to [`MAX_SEATS`] distinct positions, in any order.
impl FromIterator<usize> for Pairing {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let mut pairing = Self { entries: [0; MAX_SEATS], seats: 0 };
        for position in positions {
            pairing.entries[usize::from(pairing.seats)] = position;
            pairing.seats += 1;
        }
        pairing.entries[..pairing.seats.into()].sort_unstable();
        pairing
    }
}

impl From<[usize; 2]> for Pairing {
    fn from(pairing: [usize; 2]) -> Self {
        pairing.into_iter().collect()
    }
}

impl fmt::Debug for Pairing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// One match of a schedule. It means the same match whatever other bots join the league.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchSlot {
    pub pairing: Pairing,
    /// Its number within the pairing, from 0. The matches of the finals come after those of the first stage.
    pub number: u32,
}

impl MatchSlot {
    /// A round is one seed, played once for each rotation of the seats.
    pub fn round(&self) -> u32 {
        self.number / self.pairing.len() as u32
    }

    /// The position in the pairing of the bot that has seat 0.
    pub fn rotation(&self) -> usize {
        self.number as usize % self.pairing.len()
    }

    /// The entries in seat order.
    pub fn seated(&self) -> impl Iterator<Item = usize> + '_ {
        let (last, first) = self.pairing.split_at(self.rotation());
        first.iter().chain(last).copied()
    }
}

/// What the standings need of a match. Lists are in seat order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchBrief {
    pub outcome: MatchOutcome,
    pub violations: Vec<u32>,
    /// Empty if no seat had one.
    pub faults: Vec<u32>,
    pub steps: u32,
    pub hash: Digest,
    pub meter_hash: Digest,
}

impl MatchBrief {
    pub fn faults_of(&self, seat: usize) -> u64 {
        self.faults.get(seat).map_or(0, |&faults| faults.into())
    }
}

impl From<&MatchRecord> for MatchBrief {
    fn from(record: &MatchRecord) -> Self {
        // Each fault but the last is followed by a start.
        let may_have_faults =
            |seat: &SeatRecord| seat.starts.len() > 1 || seat.calls.last().is_some_and(|it| it.answer.is_err());
        let has_faults = record.seats.iter().any(may_have_faults);
        Self {
            outcome: record.outcome.clone(),
            faults: record.seats.iter().filter(|_| has_faults).map(|seat| seat.faults().count() as u32).collect(),
            violations: record.seats.iter().map(|seat| seat.violations).collect(),
            steps: record.steps() as u32,
            hash: record.hash,
            meter_hash: record.meter_hash,
        }
    }
}

impl From<&MatchResult> for MatchBrief {
    fn from(&MatchResult { ref outcome, violations, steps, hash, meter_hash }: &MatchResult) -> Self {
        Self { outcome: outcome.into(), violations: violations.into(), faults: Vec::new(), steps, hash, meter_hash }
    }
}
