//! Pairings stored end to end, and the counting and listing of combinations.

use std::{cmp::Ordering, slice::ChunksExact};

use crate::Pairing;

/// Four bytes for each seat of each pairing: a round robin of thousands has millions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PairingList {
    seats: usize,
    members: Vec<u32>,
}

impl Default for PairingList {
    fn default() -> Self {
        Self::new(1)
    }
}

impl PairingList {
    pub fn new(seats: usize) -> Self {
        Self { seats, members: Vec::new() }
    }

    /// Every pairing of these entries, which are in ascending order. The list is sorted.
    pub fn every(entries: &[usize], seats: usize) -> Self {
        let mut list = Self::new(seats);
        for_each_choice(entries.len(), seats, |chosen| list.push(chosen.iter().map(|&at| entries[at])));
        list
    }

    pub fn seats(&self) -> usize {
        self.seats
    }

    pub fn len(&self) -> usize {
        self.members.len() / self.seats
    }

    /// Takes as many entries as there are seats, in any order.
    pub fn push(&mut self, entries: impl IntoIterator<Item = usize>) {
        let start = self.members.len();
        self.members.extend(entries.into_iter().map(|entry| entry as u32));
        self.members[start..].sort_unstable();
    }

    pub fn rows(&self) -> ChunksExact<'_, u32> {
        self.members.chunks_exact(self.seats)
    }

    pub fn get(&self, at: usize) -> Pairing {
        self.row(at).iter().map(|&entry| entry as usize).collect()
    }

    pub fn sorted(&self) -> Self {
        let mut rows: Vec<_> = self.rows().collect();
        rows.sort_unstable();
        Self { seats: self.seats, members: rows.concat() }
    }

    /// For a sorted list.
    pub fn position(&self, pairing: &[usize]) -> Option<usize> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.row(middle).iter().map(|&entry| entry as usize).cmp(pairing.iter().copied()) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => high = middle,
            }
        }
        None
    }

    fn row(&self, at: usize) -> &[u32] {
        &self.members[at * self.seats..][..self.seats]
    }
}

/// The number of ways to choose `chosen` of `from`, or `u64::MAX` if there are more.
pub(super) fn choices(from: usize, chosen: usize) -> u64 {
    let Some(left) = from.checked_sub(chosen) else { return 0 };
    let ways = (1..=chosen as u128)
        .try_fold(1, |ways: u64, next| u64::try_from(u128::from(ways) * (left as u128 + next) / next).ok());
    ways.unwrap_or(u64::MAX)
}

/// The first way, in lexicographic order, to choose `chosen` of the numbers below `from` that `accepts` takes.
pub(super) fn find_choice(from: usize, chosen: usize, mut accepts: impl FnMut(&[usize]) -> bool) -> Option<Vec<usize>> {
    let left = from.checked_sub(chosen)?;
    let mut choice: Vec<usize> = (0..chosen).collect();
    while !accepts(&choice) {
        let moved = (0..chosen).rfind(|&at| choice[at] < left + at)?;
        let next = choice[moved] + 1;
        choice[moved..].iter_mut().zip(next..).for_each(|(number, next)| *number = next);
    }
    Some(choice)
}

pub(super) fn for_each_choice(from: usize, chosen: usize, mut visit: impl FnMut(&[usize])) {
    find_choice(from, chosen, |choice| {
        visit(choice);
        false
    });
}
