//! The matches that a season has yet to play, and those that are set aside because the host keeps failing in them.

use std::{
    collections::BTreeMap,
    ops::Range,
    time::{Duration, Instant},
};

use crate::roster::Pairing;

/// A match is set aside when it has failed so many times in a row.
const MAX_FAILURES: u32 = 3;
/// What is set aside is tried again after this long, since a full disk or a lack of memory may pass.
pub(crate) const RETRY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Backlog(BTreeMap<Pairing, Outstanding>);

/// Runs of a pairing's match numbers, in order.
#[derive(Clone, Default)]
pub(crate) struct Outstanding {
    waiting: Vec<Range<u32>>,
    set_aside: Vec<Range<u32>>,
    failures: u32,
    /// When the first of those that are set aside was.
    since: Option<Instant>,
    /// The last failure. It may name paths, so it is for the organiser alone.
    pub cause: String,
}

/// What a failure of the host stands in the way of.
#[derive(Clone, Copy)]
pub(crate) enum Blocked {
    NextMatch,
    WholePairing,
}

impl Backlog {
    pub fn add(&mut self, pairing: Pairing, numbers: Range<u32>) {
        self.0.entry(pairing).or_default().waiting.push(numbers);
    }

    pub fn cancel(&mut self, entry: u32) {
        self.0.retain(|pairing, _| !pairing.contains(&entry));
    }

    pub fn has(&self, pairing: Pairing) -> bool {
        self.0.contains_key(&pairing)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Matches are left, and all of them are set aside.
    pub fn is_stalled(&self) -> bool {
        !self.is_empty() && self.waiting().next().is_none()
    }

    pub fn pairings(&self) -> impl Iterator<Item = (Pairing, &Outstanding)> {
        self.0.iter().map(|(&pairing, outstanding)| (pairing, outstanding))
    }

    /// The pairings that have matches to play now, and how many.
    pub fn waiting(&self) -> impl Iterator<Item = (Pairing, u32)> {
        self.pairings().map(|(pairing, outstanding)| (pairing, count(&outstanding.waiting))).filter(|it| it.1 > 0)
    }

    pub fn next_matches(&self, pairing: Pairing) -> Range<u32> {
        self.0.get(&pairing).and_then(|outstanding| outstanding.waiting.first()).cloned().unwrap_or_default()
    }

    /// The first `played` of [`Self::next_matches`] are stored.
    pub fn advance(&mut self, pairing: Pairing, played: u32) {
        let Some(outstanding) = self.0.get_mut(&pairing).filter(|_| played > 0) else { return };
        outstanding.take(played);
        if outstanding.left() == 0 {
            self.0.remove(&pairing);
        }
    }

    /// True if this sets something aside for a cause that is new to the pairing, and so is worth reporting.
    pub fn fail(&mut self, pairing: Pairing, blocked: Blocked, cause: String) -> bool {
        let Some(outstanding) = self.0.get_mut(&pairing) else { return false };
        outstanding.failures += 1;
        if outstanding.failures < MAX_FAILURES {
            return false;
        }
        let runs = match blocked {
            Blocked::NextMatch => vec![outstanding.take(1)],
            Blocked::WholePairing => std::mem::take(&mut outstanding.waiting),
        };
        outstanding.set_aside.extend(runs);
        outstanding.failures = 0;
        outstanding.since.get_or_insert_with(Instant::now);
        std::mem::replace(&mut outstanding.cause, cause) != outstanding.cause
    }

    /// Puts what has been set aside for at least `rest` behind the pairing's other matches.
    pub fn retry(&mut self, rest: Duration) {
        for outstanding in self.0.values_mut() {
            if outstanding.since.take_if(|since| since.elapsed() >= rest).is_some() {
                outstanding.waiting.append(&mut outstanding.set_aside);
            }
        }
    }
}

impl Outstanding {
    pub fn left(&self) -> u32 {
        count(&self.waiting) + self.set_aside()
    }

    pub fn set_aside(&self) -> u32 {
        count(&self.set_aside)
    }

    fn take(&mut self, matches: u32) -> Range<u32> {
        let first = &mut self.waiting[0];
        let taken = first.start..first.start + matches;
        first.start = taken.end;
        if first.start == first.end {
            self.waiting.remove(0);
        }
        self.failures = 0;
        taken
    }
}

fn count(runs: &[Range<u32>]) -> u32 {
    runs.iter().map(|run| run.len() as u32).sum()
}
