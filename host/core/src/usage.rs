//! The fuel that a bot used. Every table, page and JSON key takes these numbers from here.
//!
//! A call or a start that faults is charged its whole allowance, which says nothing about what it used. It counts as a
//! fault, and never as fuel.

use crate::{Fault, Fuel, Limits, MatchRecord, SeatRecord};

/// One bot's fuel and faults, over one match or many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The number of calls that did not fault.
    pub calls: u64,
    /// The fuel of all those calls.
    pub total: u128,
    /// The fuel of the most expensive of them.
    pub max: Fuel,
    /// The fuel of the most expensive start that did not fault.
    pub max_start: Fuel,
    /// In the order of [`Fault::ALL`].
    pub faults_by_kind: [u64; Fault::ALL.len()],
}

impl Usage {
    /// What one seat used in one match. `limits` are that seat's.
    pub fn of_seat(seat: &SeatRecord, limits: &Limits) -> Self {
        let mut usage = Self::default();
        usage.add_seat(seat, limits);
        usage
    }

    /// Adds one seat's part of a match. `limits` are that seat's.
    pub fn add_seat(&mut self, seat: &SeatRecord, limits: &Limits) {
        for call in &seat.calls {
            match call.fault() {
                Some(fault) => self.faults_by_kind[fault as usize] += 1,
                None => {
                    self.calls += 1;
                    self.total += u128::from(call.fuel);
                    self.max = self.max.max(call.fuel);
                }
            }
        }
        self.max_start = seat.start_results(limits).flatten().fold(self.max_start, Fuel::max);
    }

    /// The mean fuel per call, rounded down. 0 if every call faulted.
    pub fn mean(&self) -> Fuel {
        (self.total / u128::from(self.calls.max(1))) as Fuel
    }

    /// The number of faults of all kinds.
    pub fn faults(&self) -> u64 {
        self.faults_by_kind.iter().sum()
    }
}

impl MatchRecord {
    /// The step and the fuel of each of a seat's calls that did not fault.
    pub fn fuel_used(&self, seat: usize) -> impl Iterator<Item = (usize, Fuel)> {
        self.calls(seat).filter(|(_, call)| call.fault().is_none()).map(|(step, call)| (step, call.fuel))
    }
}

impl SeatRecord {
    /// Its faults in order, those of its starts too.
    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.calls.iter().filter_map(|call| call.fault())
    }

    /// The fuel or the fault of each start. A start that faults is charged all of `start_fuel`, and its call nothing.
    pub fn start_results(&self, limits: &Limits) -> impl Iterator<Item = Result<Fuel, Fault>> {
        let follows_a_start = std::iter::once(true).chain(self.calls.iter().map(|call| call.fault().is_some()));
        let first_calls = self.calls.iter().zip(follows_a_start).filter_map(|(call, follows)| follows.then_some(call));
        self.starts.iter().zip(first_calls).map(|(&fuel, call)| match call.fault() {
            Some(fault) if call.fuel == 0 && fuel == limits.start_fuel => Err(fault),
            _ => Ok(fuel),
        })
    }
}
