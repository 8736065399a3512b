//! One stored match, and the two tables that hold them.

use bout_core::{Digest, MatchRecord, Outcome, Seat, SeatRecord, SeatSet};
use bout_league::{League, MatchBrief, MatchSlot, Pairing};
use rusqlite::{Row, Statement, params};
use sha2::{Digest as _, Sha256};

use crate::{StoreError, calls, custom};

/// More than any built-in rules allow, so that damaged data can't ask for much memory.
const MAX_BUILT_IN_STEPS: u32 = 1 << 17;

/// A match as it is stored. Packing and unpacking need no database, so they can run on any thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchRow {
    pub slot: MatchSlot,
    pub brief: MatchBrief,
    pub(crate) table: Table,
    pub(crate) calls: Vec<u8>,
}

/// Where a league's matches are. The game alone decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    BuiltIn,
    Custom,
}

/// A table's statements. The last parameters of the first three are a pairing, and a select begins with a run of numbers.
/// None has a LIMIT, since SQLite prepares a statement anew each time that one is bound.
pub(crate) struct Sql {
    pub insert: &'static str,
    pub select: &'static str,
    pub select_numbers: &'static str,
    /// Takes a bot's name.
    pub delete_of_bot: &'static str,
    /// Takes the first number to delete.
    pub delete_from_number: &'static str,
}

const BUILT_IN: Sql = Sql {
    insert: "INSERT INTO matches VALUES (?10, ?11, ?1, ?2, ?3, ?8, ?9, ?4, ?5, ?6, ?7)",
    select: "SELECT number, winner, reason, steps, hash, meter_hash, calls, violations_0, violations_1 FROM matches
             WHERE number >= ? AND number < ? AND low = ? AND high = ? ORDER BY number",
    select_numbers: "SELECT number FROM matches WHERE number >= ? AND number < ? AND low = ? AND high = ? ORDER BY number",
    delete_of_bot: "DELETE FROM matches WHERE (SELECT id FROM bots WHERE name = ?) IN (low, high)",
    delete_from_number: "DELETE FROM matches WHERE number >= ?",
};

const CUSTOM: Sql = Sql {
    insert: "INSERT INTO custom_matches VALUES (?9, ?1, ?2, ?3, ?8, ?4, ?5, ?6, ?7)",
    select: "SELECT number, winner, reason, steps, hash, meter_hash, calls, results FROM custom_matches
             WHERE number >= ? AND number < ? AND pairing = ? ORDER BY number",
    select_numbers: "SELECT number FROM custom_matches WHERE number >= ? AND number < ? AND pairing = ? ORDER BY number",
    delete_of_bot: "DELETE FROM custom_matches
                    WHERE (SELECT id FROM bots WHERE name = ?) IN (SELECT value FROM json_each(pairing))",
    delete_from_number: "DELETE FROM custom_matches WHERE number >= ?",
};

impl Table {
    pub fn of(league: &League) -> Self {
        if league.layout().game_sha256.is_some() { Self::Custom } else { Self::BuiltIn }
    }

    pub fn sql(self) -> &'static Sql {
        match self {
            Self::BuiltIn => &BUILT_IN,
            Self::Custom => &CUSTOM,
        }
    }

    /// Binds a statement's last parameters to the ids of a pairing's bots. They stay bound until the next call.
    pub fn bind_pairing(self, statement: &mut Statement<'_>, ids: impl Iterator<Item = i64>) -> Result<(), StoreError> {
        let last = statement.parameter_count();
        match self {
            Self::BuiltIn => (last - 1..).zip(ids).try_for_each(|(at, id)| statement.raw_bind_parameter(at, id))?,
            Self::Custom => statement.raw_bind_parameter(last, serde_json::to_string(&ids.collect::<Vec<_>>())?)?,
        }
        Ok(())
    }
}

impl MatchRow {
    pub fn new(league: &League, slot: MatchSlot, record: &MatchRecord) -> Self {
        Self::in_table(Table::of(league), slot, record)
    }

    pub(crate) fn in_table(table: Table, slot: MatchSlot, record: &MatchRecord) -> Self {
        let calls = match table {
            Table::BuiltIn => {
                let mut bytes = Vec::with_capacity(16 + 4 * record.steps());
                record.seats.iter().for_each(|seat| calls::write(&mut bytes, seat));
                bytes
            }
            Table::Custom => custom::pack(record),
        };
        Self { slot, brief: record.into(), table, calls }
    }

    pub fn record(&self) -> Result<MatchRecord, StoreError> {
        self.unpack().ok_or_else(|| StoreError::Damaged("a match's calls can't be read".into()))
    }

    fn unpack(&self) -> Option<MatchRecord> {
        let MatchBrief { ref outcome, violations: ref counts, steps, hash, meter_hash, .. } = self.brief;
        let bytes = &mut &self.calls[..];
        let (asked, mut seats, violations) = match self.table {
            Table::BuiltIn => {
                let steps = (steps <= MAX_BUILT_IN_STEPS).then_some(steps as usize)?;
                (vec![SeatSet(0b11); steps], vec![calls::read(bytes, steps)?, calls::read(bytes, steps)?], Vec::new())
            }
            Table::Custom => custom::unpack(bytes, steps, self.slot.pairing.len())?,
        };
        seats.iter_mut().zip(counts).for_each(|(SeatRecord { violations, .. }, &count)| *violations = count);
        bytes.is_empty().then(|| MatchRecord { asked, seats, violations, outcome: outcome.clone(), hash, meter_hash })
    }

    /// All but the two hashes, which the league's hash covers.
    pub(crate) fn hash_row(&self, hasher: &mut Sha256) {
        let MatchBrief { outcome, violations, steps, .. } = &self.brief;
        let (number, winner) = (self.slot.number, outcome.winner.map_or(u8::MAX.into(), |seat| seat as u32));
        let [reason, calls] = [outcome.reason.len(), self.calls.len()].map(|length| length as u32);
        match self.table {
            Table::BuiltIn => {
                let numbers = [number, winner, violations[0], violations[1], *steps, reason, calls];
                hasher.update(numbers.map(u32::to_le_bytes).as_flattened());
            }
            Table::Custom => {
                let results = custom::pack_results(&self.brief);
                let numbers = [number, winner, results.len() as u32, *steps, reason, calls];
                hasher.update(numbers.map(u32::to_le_bytes).as_flattened());
                hasher.update(results);
            }
        }
        hasher.update(&*outcome.reason);
        hasher.update(&self.calls);
    }

    /// `statement` is its table's `insert`, with its pairing bound.
    pub(crate) fn insert(&self, statement: &mut Statement<'_>) -> rusqlite::Result<()> {
        let MatchBrief { outcome, violations, steps, hash, meter_hash, .. } = &self.brief;
        let common = params![self.slot.number, outcome.winner, outcome.reason, steps, hash.0, meter_hash.0, self.calls];
        (1..).zip(common).try_for_each(|(at, value)| statement.raw_bind_parameter(at, value))?;
        match self.table {
            Table::BuiltIn => {
                (8..).zip(violations).try_for_each(|(at, count)| statement.raw_bind_parameter(at, count))?
            }
            Table::Custom => statement.raw_bind_parameter(8, custom::pack_results(&self.brief))?,
        }
        statement.raw_execute().map(drop)
    }

    /// `row` is from the table's `select`.
    pub(crate) fn read(table: Table, pairing: Pairing, row: &Row<'_>) -> Result<Self, StoreError> {
        let (winner, reason): (Option<u8>, String) = (row.get(1)?, row.get(2)?);
        let (outcome, violations) = match table {
            Table::BuiltIn => {
                let winner = winner.map(Seat::try_from).transpose().map_err(StoreError::Damaged)?;
                ((&Outcome { winner, reason: reason.into() }).into(), vec![row.get(7)?, row.get(8)?])
            }
            Table::Custom => {
                let results = row.get_ref(7)?.as_blob().unwrap_or_default();
                custom::unpack_results(results, pairing.len(), winner.map(usize::from), reason)
                    .ok_or_else(|| StoreError::Damaged("its outcome can't be read".into()))?
            }
        };
        let (steps, hash, meter_hash) = (row.get(3)?, Digest(row.get(4)?), Digest(row.get(5)?));
        let brief = MatchBrief { outcome, violations, faults: Vec::new(), steps, hash, meter_hash };
        Ok(Self { slot: MatchSlot { pairing, number: row.get(0)? }, brief, table, calls: row.get(6)? }.with_faults())
    }

    /// No column has the faults. Most rows plainly have none, and need not be unpacked.
    pub(crate) fn with_faults(mut self) -> Self {
        if let Some(record) = calls::may_have_fault(&self.calls).then(|| self.unpack()).flatten() {
            self.brief.faults = MatchBrief::from(&record).faults;
        }
        self
    }
}
