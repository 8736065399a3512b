//! A season's results so far, by entry numbers, which stay as others join.

use std::collections::BTreeMap;

use anyhow::Result;
use bout_core::{MatchRecord, Usage};
use bout_league::{MatchSlot, PairingTally, Stage, Tally};
use bout_store::Store;

use crate::roster::{Pairing, Roster};

#[derive(Default)]
pub(crate) struct Results {
    pub usage: BTreeMap<u32, Usage>,
    pub played: u64,
    pairings: BTreeMap<(Stage, Box<Pairing>), PairingTally>,
}

impl Results {
    pub fn read(store: &Store, roster: &Roster) -> Result<Self> {
        let mut results = Self::default();
        for row in store.rows() {
            let row = row?;
            results.add(roster, &row.slot, &row.record()?);
        }
        Ok(results)
    }

    pub fn add(&mut self, roster: &Roster, slot: &MatchSlot, record: &MatchRecord) {
        self.played += 1;
        let key = (Stage::of(&roster.league, slot), roster.numbers(&slot.pairing));
        self.pairings.entry(key).or_default().add(slot, &record.into());
        for (entry, seat) in roster.numbers(&Vec::from_iter(slot.seated())).into_iter().zip(&record.seats) {
            self.usage.entry(entry).or_default().add_seat(seat, &roster.league.settings.limits);
        }
    }

    /// For the standings. It has no true hash.
    pub fn tally(&self, roster: &Roster) -> Tally {
        let mut tally = Tally::default();
        for ((stage, pairing), results) in &self.pairings {
            if let Some(positions) = roster.positions(pairing) {
                tally.add_pairing(*stage, positions, results.clone());
            }
        }
        tally
    }
}
