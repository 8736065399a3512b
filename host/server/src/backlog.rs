//! The matches that a season has yet to play, and those that are set aside because the host or the game fails in them.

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
pub(crate) struct Backlog(BTreeMap<Box<Pairing>, Outstanding>);

/// Runs of a pairing's match numbers, in order.
#[derive(Clone, Default)]
pub(crate) struct Outstanding {
    waiting: Vec<Range<u32>>,
    set_aside: Vec<Range<u32>>,
    /// The game fails in these. It would do so again, so they are not retried.
    unplayable: Vec<Range<u32>>,
    failures: u32,
    /// When the first of those that are set aside was.
    since: Option<Instant>,
    /// The host's last failure, or the game's first. It may name paths or secrets, so it is for the organiser alone.
    pub cause: String,
}

/// What a failure stands in the way of.
#[derive(Clone, Copy)]
pub(crate) enum Blocked {
    NextMatch,
    WholePairing,
    /// The game has failed in the next match.
    NextMatchForGood,
}

impl Backlog {
    pub fn add(&mut self, pairing: &Pairing, numbers: Range<u32>) {
        self.0.entry(pairing.into()).or_default().waiting.push(numbers);
    }

    /// Takes what `fresh` has left to play. A pairing that has the same left as before keeps what is known of its failures.
    pub fn renew(&mut self, mut fresh: Self) {
        for (pairing, outstanding) in &mut fresh.0 {
            if let Some(known) = self.0.remove(pairing).filter(|known| known.left() == outstanding.left()) {
                *outstanding = known;
            }
        }
        *self = fresh;
    }

    pub fn has(&self, pairing: &Pairing) -> bool {
        self.0.contains_key(pairing)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Matches are left, and all of them are set aside.
    pub fn is_stalled(&self) -> bool {
        !self.is_empty() && self.waiting().next().is_none()
    }

    pub fn pairings(&self) -> impl Iterator<Item = (&Pairing, &Outstanding)> {
        self.0.iter().map(|(pairing, outstanding)| (&**pairing, outstanding))
    }

    /// The pairings that have matches to play now, and how many.
    pub fn waiting(&self) -> impl Iterator<Item = (&Pairing, u32)> {
        self.pairings().map(|(pairing, outstanding)| (pairing, count(&outstanding.waiting))).filter(|it| it.1 > 0)
    }

    pub fn next_matches(&self, pairing: &Pairing) -> Range<u32> {
        self.0.get(pairing).and_then(|outstanding| outstanding.waiting.first()).cloned().unwrap_or_default()
    }

    /// How many of a pairing's matches with these numbers are left.
    pub fn left_among(&self, pairing: &Pairing, numbers: &Range<u32>) -> u32 {
        let runs =
            self.0.get(pairing).into_iter().flat_map(|it| [&it.waiting, &it.set_aside, &it.unplayable]).flatten();
        runs.map(|run| run.end.min(numbers.end).saturating_sub(run.start.max(numbers.start))).sum()
    }

    /// The first `played` of [`Self::next_matches`] are stored.
    pub fn advance(&mut self, pairing: &Pairing, played: u32) {
        let Some(outstanding) = self.0.get_mut(pairing).filter(|_| played > 0) else { return };
        outstanding.take(played);
        if outstanding.left() == 0 {
            self.0.remove(pairing);
        }
    }

    /// True if this sets something aside for a cause that is new to the pairing, and so is worth reporting.
    pub fn fail(&mut self, pairing: &Pairing, blocked: Blocked, cause: String) -> bool {
        let Some(outstanding) = self.0.get_mut(pairing).filter(|it| !it.waiting.is_empty()) else { return false };
        // A referee that fails in every match would otherwise flood the organiser's log.
        let keeps_cause = outstanding.has_game_failure();
        outstanding.failures += 1;
        match blocked {
            Blocked::NextMatchForGood => {
                let run = outstanding.take(1);
                outstanding.unplayable.push(run);
            }
            _ if outstanding.failures < MAX_FAILURES => return false,
            Blocked::NextMatch => {
                let run = outstanding.take(1);
                outstanding.set_aside.push(run);
            }
            Blocked::WholePairing => outstanding.set_aside.append(&mut outstanding.waiting),
        }
        outstanding.failures = 0;
        outstanding.since.get_or_insert_with(Instant::now);
        !keeps_cause && std::mem::replace(&mut outstanding.cause, cause) != outstanding.cause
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
        count(&self.set_aside) + count(&self.unplayable)
    }

    pub fn has_game_failure(&self) -> bool {
        !self.unplayable.is_empty()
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
