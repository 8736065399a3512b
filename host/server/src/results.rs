//! A season's results so far, by entry numbers, which stay as others join.

use std::collections::BTreeMap;

use anyhow::Result;
use bout_core::{MatchRecord, Usage, WonDrawnLost};
use bout_league::{MatchSlot, PairingTally, Stage, Tally};
use bout_store::Store;
use serde::Deserialize;

use crate::roster::{Pairing, Roster};

#[derive(Default)]
pub(crate) struct Results {
    pub usage: BTreeMap<u32, Usage>,
    pub played: u64,
    pairings: BTreeMap<(Stage, Box<Pairing>), PairingTally>,
    /// By entry and kind, and then by pairing: the matches' numbers.
    setbacks: BTreeMap<(u32, Setback), BTreeMap<Box<Pairing>, Vec<u32>>>,
}

/// The matches that an author wants to look at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Setback {
    Losses,
    Faults,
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
        let pairing = roster.numbers(&slot.pairing);
        for (seat, entry) in roster.numbers(&Vec::from_iter(slot.seated())).into_iter().enumerate() {
            let own = &record.seats[seat];
            self.usage.entry(entry).or_default().add_seat(own, &roster.league.settings.limits);
            let has_lost = WonDrawnLost::of_seat(&record.outcome, seat).lost > 0;
            for (kind, applies) in [(Setback::Losses, has_lost), (Setback::Faults, own.faults().next().is_some())] {
                if applies {
                    self.setbacks
                        .entry((entry, kind))
                        .or_default()
                        .entry(pairing.clone())
                        .or_default()
                        .push(slot.number);
                }
            }
        }
        self.pairings.entry((Stage::of(&roster.league, slot), pairing)).or_default().add(slot, &record.into());
    }

    /// Each match's pairing and number.
    pub fn setbacks(&self, entry: u32, kind: Setback) -> impl Iterator<Item = (&Pairing, u32)> {
        let pairings = self.setbacks.get(&(entry, kind)).into_iter().flatten();
        pairings.flat_map(|(pairing, numbers)| numbers.iter().map(|&number| (&**pairing, number)))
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
