//! The two-seat items of 1.0.0, as wrappers over the general ones. They refuse a custom game's league.

use std::ops::Range;

use bout_core::Record;
use bout_league::{MatchBrief, MatchResult, MatchSlot, Slot, Tally};

use crate::{Draft, MatchRow, Store, StoreError, Writer, matches::Table};

/// A pairing, and a run of its match numbers.
pub type Gap = ([usize; 2], Range<u32>);

/// A [`MatchRow`] of a built-in game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMatch {
    pub slot: Slot,
    pub result: MatchResult,
    calls: Vec<u8>,
}

impl StoredMatch {
    pub fn new(slot: Slot, record: &Record) -> Self {
        let calls = MatchRow::in_table(Table::BuiltIn, slot.into(), &record.into()).calls;
        Self { slot, result: record.into(), calls }
    }

    pub fn record(&self) -> Result<Record, StoreError> {
        Ok(self.to_row().record()?.to_duel())
    }

    fn to_row(&self) -> MatchRow {
        let (slot, brief) = (self.slot.into(), (&self.result).into());
        MatchRow { slot, brief, table: Table::BuiltIn, calls: self.calls.clone() }.with_faults()
    }

    fn from_row(row: Result<MatchRow, StoreError>) -> Result<Self, StoreError> {
        let MatchRow { slot, brief, table, calls } = row?;
        let slot = slot.to_duel().filter(|_| table == Table::BuiltIn).ok_or_else(custom_game)?;
        let MatchBrief { outcome, violations, steps, hash, meter_hash, .. } = brief;
        let (outcome, violations) = ((&outcome).into(), [violations[0], violations[1]]);
        Ok(Self { slot, result: MatchResult { outcome, violations, steps, hash, meter_hash }, calls })
    }
}

fn custom_game() -> StoreError {
    StoreError::Refused("it is a league of a custom game; read it with the `bout` crate".into())
}

fn to_rows(batch: &[StoredMatch]) -> Vec<MatchRow> {
    batch.iter().map(StoredMatch::to_row).collect()
}

impl Store {
    pub fn get(&self, slot: Slot) -> Result<Option<StoredMatch>, StoreError> {
        self.row(&slot.into()).transpose().map(StoredMatch::from_row).transpose()
    }

    /// The stored matches, in schedule order.
    pub fn matches(&self) -> impl Iterator<Item = Result<StoredMatch, StoreError>> + Send + '_ {
        self.rows().map(StoredMatch::from_row)
    }

    pub fn matches_of(&self, pairing: [usize; 2]) -> impl Iterator<Item = Result<StoredMatch, StoreError>> + Send + '_ {
        self.rows_in([(pairing.into(), 0..self.league().settings.per_pair)]).map(StoredMatch::from_row)
    }

    /// The matches of the schedule that are not stored, in schedule order.
    pub fn missing(&self) -> Result<Vec<Gap>, StoreError> {
        let to_gap = |(pairing, numbers): crate::Run| {
            Ok((MatchSlot { pairing, number: numbers.start }.to_duel().ok_or_else(custom_game)?.pairing, numbers))
        };
        self.gaps().map(|gap| gap.and_then(to_gap)).collect()
    }

    pub fn tally(&self) -> Result<Tally, StoreError> {
        Ok(self.totals()?.tally)
    }
}

impl Writer {
    /// Stores all of the batch or none of it.
    pub fn insert(&self, batch: &[StoredMatch]) -> Result<(), StoreError> {
        self.insert_rows(&to_rows(batch))
    }

    /// Seals the league if `tally` covers its whole schedule, and leaves one database file that can be copied anywhere.
    pub fn finish(self, tally: &Tally) -> Result<Store, StoreError> {
        if self.is_complete(tally) && self.seal()?.is_none() {
            self.write_seal(&self.totals()?)?;
        }
        self.close()
    }
}

impl Draft {
    pub fn insert(&self, batch: &[StoredMatch]) -> Result<(), StoreError> {
        self.writer().insert(batch)
    }

    /// Seals the league, and moves it into its folder.
    pub fn publish(self) -> Result<Tally, StoreError> {
        let totals = self.writer().totals()?;
        self.publish_with(&totals).map(|()| totals.tally)
    }
}
