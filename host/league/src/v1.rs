//! The two-seat schedule of 1.0.0, over [`Timetable`].

use std::{ops::Range, sync::Arc};

use bout_core::Lineup;

use crate::{League, MatchSlot, Timetable};

/// Pairings hold positions in the league's entries, the lower name first.
/// A shard's schedule has only some of the matches, which keep the index that they have in the whole league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    timetable: Arc<Timetable>,
}

/// One match of a schedule. It means the same match whatever other bots join the league.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub pairing: [usize; 2],
    /// Its number within the pairing, from 0.
    pub number: u32,
}

impl League {
    /// [`Self::timetable`] for two seats. It is empty for any other number.
    pub fn schedule(&self) -> Schedule {
        let timetable = if self.layout().seats == 2 { self.shared_timetable().clone() } else { Arc::default() };
        Schedule { pairings: timetable.pairings().map(|pairing| [pairing[0], pairing[1]]).collect(), timetable }
    }

    /// [`Self::seating`] for two seats and no parameters.
    pub fn lineup(&self, slot: Slot) -> Lineup<'_> {
        let bots = slot.seated().map(|entry| &self.entries()[entry].bot);
        Lineup { seed: self.match_seed(&slot.into()), bots, meter: self.match_meter(slot.seated()) }
    }
}

impl Schedule {
    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn matches(&self) -> u64 {
        self.timetable.matches()
    }

    pub fn holds(&self, slot: Slot) -> bool {
        slot.pairing.is_sorted() && self.timetable.holds(&slot.into())
    }

    /// Each pairing, with the numbers of its matches.
    pub fn into_runs(self) -> impl Iterator<Item = ([usize; 2], Range<u32>)> + Send {
        self.pairings.into_iter().enumerate().map(move |(run, pairing)| (pairing, self.timetable.held_numbers(run)))
    }

    /// The match that `--match` means by this number.
    pub fn slot(&self, index: u64) -> Option<Slot> {
        self.timetable.slot(index)?.to_duel()
    }

    pub fn index(&self, slot: Slot) -> Option<u64> {
        self.timetable.index(&slot.into()).filter(|_| slot.pairing.is_sorted())
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + Send + '_ {
        self.timetable.slots().filter_map(|slot| slot.to_duel())
    }
}

impl Slot {
    /// A pair is one seed played twice, with the seats swapped.
    pub fn pair(self) -> u32 {
        self.number / 2
    }

    pub fn is_second_leg(self) -> bool {
        self.number % 2 == 1
    }

    /// The entries in seat order.
    pub fn seated(self) -> [usize; 2] {
        let [low, high] = self.pairing;
        if self.is_second_leg() { [high, low] } else { [low, high] }
    }
}

impl From<Slot> for MatchSlot {
    fn from(Slot { pairing, number }: Slot) -> Self {
        Self { pairing: pairing.into(), number }
    }
}

impl MatchSlot {
    /// For the 1.0.0 API. None unless there are two seats.
    pub fn to_duel(&self) -> Option<Slot> {
        Some(Slot { pairing: (*self.pairing).try_into().ok()?, number: self.number })
    }
}
