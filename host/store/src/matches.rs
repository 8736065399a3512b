//! One row of the `matches` table.

use bout_core::{Digest, Outcome, Record, Seat};
use bout_league::{MatchResult, Slot};
use rusqlite::{Row, Statement, params};
use sha2::{Digest as _, Sha256};

use crate::{StoreError, calls};

/// A match as it is stored. Packing and unpacking need no database, so they can run on any thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMatch {
    pub slot: Slot,
    pub result: MatchResult,
    calls: Vec<u8>,
}

pub(crate) const INSERT: &str = "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

/// With no LIMIT, since SQLite prepares a statement anew each time that one is bound.
pub(crate) const SELECT: &str = "
SELECT number, winner, reason, violations_0, violations_1, steps, hash, meter_hash, calls FROM matches
WHERE low = ? AND high = ? AND number >= ? AND number < ? ORDER BY number";

impl StoredMatch {
    pub fn new(slot: Slot, record: &Record) -> Self {
        Self { slot, result: record.into(), calls: calls::pack(record) }
    }

    pub fn record(&self) -> Result<Record, StoreError> {
        let MatchResult { ref outcome, violations, steps, hash, meter_hash } = self.result;
        let unreadable = || StoreError::Damaged("a match's calls can't be read".into());
        let (starts, steps) = calls::unpack(&self.calls, steps).ok_or_else(unreadable)?;
        Ok(Record { starts, steps, violations, outcome: outcome.clone(), hash, meter_hash })
    }

    /// All but the two hashes, which the league's hash covers.
    pub(crate) fn hash_row(&self, hasher: &mut Sha256) {
        let MatchResult { outcome, violations, steps, .. } = &self.result;
        let winner = outcome.winner.map_or(u8::MAX, u8::from).into();
        let lengths = [outcome.reason.len(), self.calls.len()].map(|length| length as u32);
        let numbers = [self.slot.number, winner, violations[0], violations[1], *steps, lengths[0], lengths[1]];
        hasher.update(numbers.map(u32::to_le_bytes).as_flattened());
        hasher.update(&*outcome.reason);
        hasher.update(&self.calls);
    }

    pub(crate) fn insert(&self, statement: &mut Statement<'_>, [low, high]: [i64; 2]) -> rusqlite::Result<usize> {
        let MatchResult { outcome, violations, steps, hash, meter_hash } = &self.result;
        statement.execute(params![
            low,
            high,
            self.slot.number,
            outcome.winner.map(u8::from),
            outcome.reason,
            violations[0],
            violations[1],
            steps,
            hash.0,
            meter_hash.0,
            self.calls,
        ])
    }

    pub(crate) fn from_row(pairing: [usize; 2], row: &Row<'_>) -> Result<Self, StoreError> {
        let winner = row.get::<_, Option<u8>>(1)?.map(Seat::try_from).transpose().map_err(StoreError::Damaged)?;
        let result = MatchResult {
            outcome: Outcome { winner, reason: row.get::<_, String>(2)?.into() },
            violations: [row.get(3)?, row.get(4)?],
            steps: row.get(5)?,
            hash: Digest(row.get(6)?),
            meter_hash: Digest(row.get(7)?),
        };
        Ok(Self { slot: Slot { pairing, number: row.get(0)? }, result, calls: row.get(8)? })
    }
}
