//! The order of a league's matches: by stage, then by pairing, then by number.

use std::ops::Range;

use super::PairingList;
use crate::{MatchSlot, Pairing, Shard};

/// A run is one pairing's matches in one stage. The finals come last, and only once the league has its finalists.
/// A shard's timetable holds only some of the matches, which keep the index that they have in the whole league.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timetable {
    first_stage: PairingList,
    finals: PairingList,
    per_pair: u32,
    /// For a shard, the runs that it has a part of, in order, with the numbers of those matches.
    dealt: Option<Vec<(usize, Range<u32>)>>,
    matches: u64,
}

impl Timetable {
    /// Both lists are sorted.
    pub(super) fn new(first_stage: PairingList, finals: PairingList, per_pair: u32) -> Self {
        let matches = (first_stage.len() + finals.len()) as u64 * u64::from(per_pair);
        Self { first_stage, finals, per_pair, dealt: None, matches }
    }

    pub(super) fn of_shard(first_stage: PairingList, per_pair: u32, shard: Shard, bots: usize) -> Self {
        let dealt = shard.deal(bots, &first_stage, per_pair);
        let matches = dealt.iter().map(|(_, numbers)| numbers.len() as u64).sum();
        Self { first_stage, finals: PairingList::default(), per_pair, dealt: Some(dealt), matches }
    }

    /// The number of matches that it holds.
    pub fn matches(&self) -> u64 {
        self.matches
    }

    /// The pairing of each run of the whole league. One that is in both stages comes twice.
    pub fn pairings(&self) -> impl ExactSizeIterator<Item = Pairing> + Send + '_ {
        (0..self.run_count()).map(|run| self.pairing(run))
    }

    /// Each run that it holds a part of, with the numbers of those matches.
    pub fn runs(&self) -> impl Iterator<Item = (Pairing, Range<u32>)> + Send + '_ {
        (0..self.dealt.as_ref().map_or(self.run_count(), Vec::len)).map(|at| {
            let (run, numbers) = self.dealt.as_ref().map_or_else(|| (at, self.numbers(at)), |dealt| dealt[at].clone());
            (self.pairing(run), numbers)
        })
    }

    /// The matches that it holds.
    pub fn slots(&self) -> impl Iterator<Item = MatchSlot> + Send + '_ {
        self.runs().flat_map(|(pairing, numbers)| numbers.map(move |number| MatchSlot { pairing, number }))
    }

    /// The match that `--match` means by this number, even if it is another shard's.
    pub fn slot(&self, index: u64) -> Option<MatchSlot> {
        let run =
            usize::try_from(index.checked_div(self.per_pair.into())?).ok().filter(|&run| run < self.run_count())?;
        let number = self.numbers(run).start + (index % u64::from(self.per_pair)) as u32;
        Some(MatchSlot { pairing: self.pairing(run), number })
    }

    /// The inverse of [`Self::slot`].
    pub fn index(&self, slot: &MatchSlot) -> Option<u64> {
        let run = self.run_of(slot)?;
        Some(run as u64 * u64::from(self.per_pair) + u64::from(slot.number - self.numbers(run).start))
    }

    pub fn holds(&self, slot: &MatchSlot) -> bool {
        self.run_of(slot).is_some_and(|run| self.held_numbers(run).contains(&slot.number))
    }

    pub(crate) fn held_numbers(&self, run: usize) -> Range<u32> {
        let Some(dealt) = &self.dealt else { return self.numbers(run) };
        dealt.binary_search_by_key(&run, |(run, _)| *run).map_or(0..0, |at| dealt[at].1.clone())
    }

    fn run_count(&self) -> usize {
        self.first_stage.len() + self.finals.len()
    }

    fn run_of(&self, slot: &MatchSlot) -> Option<usize> {
        if slot.number < self.per_pair {
            return self.first_stage.position(&slot.pairing);
        }
        let run = self.first_stage.len() + self.finals.position(&slot.pairing)?;
        self.numbers(run).contains(&slot.number).then_some(run)
    }

    fn pairing(&self, run: usize) -> Pairing {
        match run.checked_sub(self.first_stage.len()) {
            None => self.first_stage.get(run),
            Some(at) => self.finals.get(at),
        }
    }

    fn numbers(&self, run: usize) -> Range<u32> {
        if run < self.first_stage.len() {
            return 0..self.per_pair;
        }
        numbers_in_finals(self.per_pair, self.finals.seats()).expect("a league with finals was checked")
    }
}

/// They begin with the first round that the first stage did not touch. None if they are too large.
pub(super) fn numbers_in_finals(per_pair: u32, seats: usize) -> Option<Range<u32>> {
    let first = per_pair.checked_next_multiple_of(seats as u32)?;
    Some(first..first.checked_add(per_pair)?)
}
