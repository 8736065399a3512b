//! What a sweep adds up of one match.

use std::time::Duration;

use bout_core::{Digest, Fault, Fuel, MatchOutcome, MatchRecord, SeatSet};

use crate::{League, MatchBrief, MatchSlot, RankBy};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    /// In seat order.
    pub seats: Box<[SeatCost]>,
    /// Charged to all bots, for starts and calls.
    pub fuel: Fuel,
    pub nanoseconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatCost {
    pub place: u8,
    pub is_winner: bool,
    pub forfeited: bool,
    pub score: Option<i64>,
    pub violations: u32,
    pub faults: u32,
    /// Of those faults: calls that ran out of fuel, and starts that did.
    pub out_of_fuel: u32,
    pub out_of_start_fuel: u32,
}

impl Cost {
    pub fn new(league: &League, slot: &MatchSlot, record: &MatchRecord, time: Duration) -> Self {
        let outcome = &record.outcome;
        let seats = slot.seated().zip(&record.seats).enumerate().map(|(seat, (entry, own))| {
            let starts = own.start_results(&league.entries()[entry].bot.limits);
            let out_of_start_fuel = starts.filter(|&start| start == Err(Fault::OutOfFuel)).count() as u32;
            SeatCost {
                place: outcome.places[seat],
                is_winner: outcome.winner == Some(seat),
                forfeited: outcome.forfeited.contains(seat),
                score: outcome.scores.as_ref().map(|scores| scores[seat]),
                violations: own.violations,
                faults: own.faults().count() as u32,
                out_of_fuel: own.faults().filter(|&fault| fault == Fault::OutOfFuel).count() as u32 - out_of_start_fuel,
                out_of_start_fuel,
            }
        });
        Self { seats: seats.collect(), fuel: record.fuel_charged(), nanoseconds: time.as_nanos() as u64 }
    }

    pub fn winner(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.is_winner)
    }

    /// Whether the two differ in what the standings are ordered by.
    pub(super) fn ends_otherwise(&self, other: &Self, rank_by: RankBy) -> bool {
        let result = |seat: &SeatCost| {
            (seat.place, seat.is_winner, (rank_by == RankBy::Score).then_some((seat.score, seat.forfeited)))
        };
        self.seats.iter().map(result).ne(other.seats.iter().map(result))
    }

    /// Just what the standings need: no reason, steps or hashes.
    pub(super) fn brief(&self) -> MatchBrief {
        let seats = || self.seats.iter();
        let forfeited: SeatSet = (0..self.seats.len()).filter(|&seat| self.seats[seat].forfeited).collect();
        let outcome = MatchOutcome {
            winner: self.winner(),
            reason: "".into(),
            scores: seats().map(|seat| seat.score).collect(),
            places: seats().map(|seat| seat.place).collect(),
            forfeited,
        };
        let (violations, unknown) = (seats().map(|seat| seat.violations).collect(), Digest::default());
        let faults = seats().map(|seat| seat.faults).collect();
        MatchBrief { outcome, violations, faults, steps: 0, hash: unknown, meter_hash: unknown }
    }
}
