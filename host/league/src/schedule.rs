//! The order of a league's matches: by pairing, then by pair and leg.

use std::ops::Range;

/// Pairings hold positions in the league's entries, the lower name first.
/// A shard's schedule has only some of the matches, which keep the index that they have in the whole league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    per_pair: u32,
    /// For each pairing, the numbers of its matches.
    numbers: Vec<Range<u32>>,
}

/// One match of a schedule. It means the same match whatever other bots join the league.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub pairing: [usize; 2],
    /// Its number within the pairing, from 0.
    pub number: u32,
}

impl Schedule {
    pub(crate) fn new(pairings: Vec<[usize; 2]>, per_pair: u32, numbers: Vec<Range<u32>>) -> Self {
        Self { pairings, per_pair, numbers }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn matches(&self) -> u64 {
        self.numbers.iter().map(|numbers| numbers.len() as u64).sum()
    }

    pub fn holds(&self, slot: Slot) -> bool {
        self.pairings.binary_search(&slot.pairing).is_ok_and(|pairing| self.numbers[pairing].contains(&slot.number))
    }

    /// Each pairing, with the numbers of its matches.
    pub fn into_runs(self) -> impl Iterator<Item = ([usize; 2], Range<u32>)> + Send {
        self.pairings.into_iter().zip(self.numbers)
    }

    /// The match that `--match` means by this number.
    pub fn slot(&self, index: u64) -> Option<Slot> {
        let pairing = *self.pairings.get(usize::try_from(index.checked_div(self.per_pair.into())?).ok()?)?;
        Some(Slot { pairing, number: (index % u64::from(self.per_pair)) as u32 })
    }

    pub fn index(&self, slot: Slot) -> Option<u64> {
        let pairing = self.pairings.binary_search(&slot.pairing).ok().filter(|_| slot.number < self.per_pair)?;
        Some(pairing as u64 * u64::from(self.per_pair) + u64::from(slot.number))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + Send + '_ {
        self.clone().into_runs().flat_map(|(pairing, numbers)| numbers.map(move |number| Slot { pairing, number }))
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
