//! Adds up results as they stream past, in memory that grows with the pairings and not with their matches.

use std::{borrow::Cow, collections::BTreeMap, ops::Range};

use bout_core::{Digest, MAX_SEATS, Outcome};
use sha2::{Digest as _, Sha256};

use crate::{League, MatchBrief, MatchResult, MatchSlot, PairTally, Pairing, PairingTally, Slot, Totals};

/// A referee may give a different reason in every match. Only the first so many are counted apart.
pub const MAX_ENDINGS: usize = 100;

/// The key in `endings` for all reasons after the first [`MAX_ENDINGS`].
pub const OTHER_ENDINGS: &str = "(other)";

/// Takes a league's results in schedule order.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub matches: u64,
    /// Only the first stage of a built-in game. [`Self::totals`] covers every match of any game.
    pub pairings: BTreeMap<[usize; 2], PairTally>,
    /// How many matches ended for each reason: `[with a winner, drawn]`.
    pub endings: BTreeMap<String, [u64; 2]>,
    /// Of the first two seats.
    pub wins_by_seat: [u64; 2],
    pub steps: u64,
    wins_by_later_seat: [u64; MAX_SEATS - 2],
    /// By [`Stage`], the pairings that `pairings` does not hold.
    tables: [BTreeMap<Pairing, PairingTally>; 2],
    first_faults: BTreeMap<usize, MatchSlot>,
    hasher: Sha256,
}

/// A part of a league's schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    First,
    Finals,
}

impl Stage {
    pub fn of(league: &League, slot: &MatchSlot) -> Self {
        if league.is_final(slot) { Self::Finals } else { Self::First }
    }

    /// Its part of [`Timetable::runs`](crate::Timetable::runs).
    pub fn runs(self, league: &League) -> impl Iterator<Item = (Pairing, Range<u32>)> + Send + '_ {
        let runs = league.timetable().runs();
        runs.filter(move |&(pairing, ref numbers)| {
            Self::of(league, &MatchSlot { pairing, number: numbers.start }) == self
        })
    }
}

impl Tally {
    /// The result must have the slot's number of seats.
    pub fn add_match(&mut self, league: &League, slot: &MatchSlot, result: &MatchBrief) {
        let (stage, is_custom) = (Stage::of(league, slot), league.layout().game_sha256.is_some());
        match slot.to_duel().filter(|_| stage == Stage::First && !is_custom) {
            Some(slot) => self.pairings.entry(slot.pairing).or_default().add_match(slot, result),
            None => self.tables[stage as usize].entry(slot.pairing).or_default().add(slot, result),
        }
        for (_, entry) in result.faults.iter().zip(slot.seated()).filter(|(faults, _)| **faults > 0) {
            self.first_faults.entry(entry).or_insert(*slot);
        }
        self.count(result, if is_custom { MAX_ENDINGS } else { usize::MAX });
    }

    /// [`Self::add_match`] for a league of format 1.
    pub fn add(&mut self, slot: Slot, result: &MatchResult) {
        let result = MatchBrief::from(result);
        self.pairings.entry(slot.pairing).or_default().add_match(slot, &result);
        self.count(&result, usize::MAX);
    }

    /// Takes all the results of a pairing that has none here yet. They count in `matches`, but a [`PairingTally`] has
    /// nothing for the hash, the endings, the wins by seat or the steps.
    pub fn add_pairing(&mut self, stage: Stage, pairing: Pairing, results: PairingTally) {
        self.matches += results.matches();
        self.tables[stage as usize].insert(pairing, results);
    }

    fn count(&mut self, result: &MatchBrief, max_endings: usize) {
        self.matches += 1;
        self.steps += u64::from(result.steps);
        self.hasher.update(result.hash.0);
        self.hasher.update(result.meter_hash.0);

        let (winner, mut reason) = (result.outcome.winner, &*result.outcome.reason);
        let mut wins = self.wins_by_seat.iter_mut().chain(&mut self.wins_by_later_seat);
        if let Some(wins) = winner.and_then(|seat| wins.nth(seat)) {
            *wins += 1;
        }
        if self.endings.len() >= max_endings && reason != Outcome::FORFEIT && !self.endings.contains_key(reason) {
            reason = OTHER_ENDINGS;
        }
        let ending = match self.endings.get_mut(reason) {
            Some(ending) => ending,
            None => self.endings.entry(reason.to_owned()).or_default(),
        };
        ending[usize::from(winner.is_none())] += 1;
    }

    /// For each entry that had a fault, the first match with one.
    pub fn first_faults(&self) -> &BTreeMap<usize, MatchSlot> {
        &self.first_faults
    }

    /// SHA-256 over each match's `hash` and `meter_hash`.
    pub fn hash(&self) -> Digest {
        Digest(self.hasher.clone().finalize().into())
    }

    /// For each of the league's entries, its results in all its matches, the finals too.
    pub fn totals(&self, league: &League) -> Vec<Totals> {
        let mut totals = vec![Totals::default(); league.entries().len()];
        for (pairing, results) in self.stage(Stage::First).chain(self.stage(Stage::Finals)) {
            pairing.iter().zip(results.totals()).for_each(|(&entry, &more)| totals[entry] += more);
        }
        totals
    }

    pub(crate) fn wins_of_seats(&self, seats: usize) -> Vec<u64> {
        self.wins_by_seat.into_iter().chain(self.wins_by_later_seat).take(seats).collect()
    }

    /// Each pairing's entries and results, with every round closed.
    pub(crate) fn stage(&self, stage: Stage) -> impl Iterator<Item = (&[usize], Cow<'_, PairingTally>)> {
        let duels = self.pairings.iter().take_while(move |_| stage == Stage::First);
        let tables = self.tables[stage as usize].iter().map(|(pairing, results)| (&**pairing, results.closed()));
        duels.map(|(pairing, results)| (&pairing[..], Cow::Owned(results.into()))).chain(tables)
    }
}
