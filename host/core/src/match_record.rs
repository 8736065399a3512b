//! All that is kept of a match of any game. [`Record`] is the two-seat form in which the built-in games are played.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Call, Digest, Fuel, MAX_SEATS, Outcome, Record, Seat, SeatSet};

/// The most steps that a custom game may allow. A seat's distinct commands can then be numbered in 16 bits.
pub const MAX_CUSTOM_STEPS: u32 = 50_000;

/// The largest score of either sign. Every score is exact as a JavaScript number.
pub const MAX_SCORE: u64 = (1 << 53) - 1;
/// Of the reason that a referee gives for an outcome.
pub const MAX_REASON_BYTES: usize = 100;

/// What happened in a match, and what it cost. Every position follows from it by the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchRecord {
    /// For each step, the seats that were asked.
    pub asked: Vec<SeatSet>,
    /// In seat order.
    pub seats: Vec<SeatRecord>,
    /// What a custom game's referee objected to, in step order.
    pub violations: Vec<Violation>,
    /// How it ended.
    pub outcome: MatchOutcome,
    /// Covers what happened.
    pub hash: Digest,
    /// Covers `hash`, who played and at what cost.
    pub meter_hash: Digest,
}

/// One seat's part in a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SeatRecord {
    /// What each start was charged.
    pub starts: Vec<Fuel>,
    /// One for each step in which the seat was asked.
    pub calls: Vec<Call>,
    /// In a custom game, its distinct commands as JSON, in the order of their first use. A call's answer is a position here.
    pub commands: Vec<String>,
    /// The number of its commands that the rules did not allow, and of its faults.
    pub violations: u32,
}

/// A command that a custom game's referee did not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// From 0.
    pub step: u32,
    /// Whose command it was.
    pub seat: u8,
    /// In the referee's words.
    pub why: String,
}

/// How a match ended. Lists are in seat order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchOutcome {
    /// The seat that is alone in first place.
    pub winner: Option<usize>,
    /// The game's word for this kind of ending, or "forfeit".
    pub reason: Cow<'static, str>,
    /// Higher is better. A built-in game has none, and nor has a match that forfeits ended.
    pub scores: Option<Vec<i64>>,
    /// From 1. Seats that share a place have the same number, and the next numbers are skipped.
    pub places: Vec<u8>,
    /// The seats that had too many faults.
    #[serde(default, skip_serializing_if = "SeatSet::is_empty")]
    pub forfeited: SeatSet,
}

impl MatchOutcome {
    /// A seat that forfeited places below every seat that lasted longer. Scores order the others.
    pub fn new(reason: Cow<'static, str>, scores: Option<Vec<i64>>, forfeited_at: &[Option<u32>]) -> Self {
        let merit = |seat: usize| match forfeited_at[seat] {
            Some(step) => (false, step.into()),
            None => (true, scores.as_ref().map_or(0, |scores| scores[seat])),
        };
        let seats = 0..forfeited_at.len();
        let place = |seat| 1 + seats.clone().filter(|&other| merit(other) > merit(seat)).count() as u8;
        let places: Vec<u8> = seats.clone().map(place).collect();
        let mut firsts = seats.clone().filter(|&seat| places[seat] == 1);
        let winner = firsts.next().filter(|&seat| firsts.next().is_none() && forfeited_at[seat].is_none());
        let forfeited = seats.filter(|&seat| forfeited_at[seat].is_some()).collect();
        Self { winner, reason, scores, places, forfeited }
    }

    /// Whether it has a place for each of so many seats, and names no other. Check this of one that was read from a file.
    pub fn fits(&self, seats: usize) -> bool {
        self.places.len() == seats
            && self.places.iter().all(|&place| (1..=seats).contains(&place.into()))
            && self.scores.as_ref().is_none_or(|scores| scores.len() == seats)
            && self.winner.into_iter().chain(self.forfeited.iter()).all(|seat| seat < seats)
    }
}

impl MatchRecord {
    /// The number of steps.
    pub fn steps(&self) -> usize {
        self.asked.len()
    }

    /// One seat's calls, each with its step.
    pub fn calls(&self, seat: usize) -> impl Iterator<Item = (usize, &Call)> {
        let steps = self.asked.iter().enumerate().filter(move |(_, asked)| asked.contains(seat));
        steps.map(|(step, _)| step).zip(&self.seats[seat].calls)
    }

    /// Every call with its step and its seat, in step order and then in seat order.
    pub fn all_calls(&self) -> impl Iterator<Item = (usize, usize, &Call)> {
        let mut next = [0; MAX_SEATS];
        let places = self.asked.iter().enumerate().flat_map(|(step, asked)| asked.iter().map(move |seat| (step, seat)));
        places.filter_map(move |(step, seat)| {
            next[seat] += 1;
            Some((step, seat, self.seats.get(seat)?.calls.get(next[seat] - 1)?))
        })
    }

    /// What all starts and calls were charged, those that faulted too.
    pub fn fuel_charged(&self) -> Fuel {
        let calls = self.seats.iter().flat_map(|seat| &seat.calls).map(|call| call.fuel);
        calls.chain(self.seats.iter().flat_map(|seat| &seat.starts).copied()).fold(0, Fuel::saturating_add)
    }

    /// The form that a built-in game takes.
    ///
    /// # Panics
    ///
    /// If it has fewer than two seats.
    #[doc(hidden)]
    pub fn to_duel(&self) -> Record {
        let seats = [&self.seats[0], &self.seats[1]];
        Record {
            starts: seats.map(|seat| seat.starts.clone()),
            steps: seats[0].calls.iter().zip(&seats[1].calls).map(|(&first, &second)| [first, second]).collect(),
            violations: seats.map(|seat| seat.violations),
            outcome: (&self.outcome).into(),
            hash: self.hash,
            meter_hash: self.meter_hash,
        }
    }
}

impl From<&Record> for MatchRecord {
    fn from(record: &Record) -> Self {
        let seats = Seat::BOTH.map(|seat| SeatRecord {
            starts: record.starts[seat.index()].clone(),
            calls: record.calls(seat).copied().collect(),
            commands: Vec::new(),
            violations: record.violations[seat.index()],
        });
        Self {
            asked: vec![SeatSet(0b11); record.steps.len()],
            seats: seats.into(),
            violations: Vec::new(),
            outcome: (&record.outcome).into(),
            hash: record.hash,
            meter_hash: record.meter_hash,
        }
    }
}

impl From<&Outcome> for MatchOutcome {
    fn from(Outcome { winner, reason }: &Outcome) -> Self {
        let winner = winner.map(Seat::index);
        let places = (0..2).map(|seat| if winner.is_some_and(|winner| winner != seat) { 2 } else { 1 }).collect();
        let forfeited = (0..2).filter(|&seat| reason == Outcome::FORFEIT && winner != Some(seat)).collect();
        Self { winner, reason: reason.clone(), scores: None, places, forfeited }
    }
}

impl From<&MatchOutcome> for Outcome {
    fn from(outcome: &MatchOutcome) -> Self {
        Self { winner: outcome.winner.and_then(|seat| Seat::BOTH.get(seat).copied()), reason: outcome.reason.clone() }
    }
}
