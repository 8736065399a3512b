//! The measuring run: what each bot burns, and just enough of each match to tell which budgets would change it.

use std::time::Duration;

use bout_core::{Fault, Fuel, Record, Seat, Usage};

use super::{Distribution, Scale, fits, needs, needs::least};
use crate::{League, Slot};

/// Takes a league's matches in schedule order, and keeps under 100 bytes of each.
pub struct Measurement {
    /// By entry.
    pub appetites: Vec<Appetite>,
    matches: Vec<(MatchCost, [Slack; 2])>,
}

/// One bot over the whole run. A call that faulted is charged what was allowed, so it is left out.
#[derive(Clone, Debug, Default)]
pub struct Appetite {
    pub calls: Distribution,
    pub dearest: Option<Peak>,
    pub most_to_start: Fuel,
    pub peak_memory: u64,
    pub read_limits: bool,
    pub faults: u64,
    /// The least fuel on the scale that sees it through every match in which it neither faulted nor read its limits.
    pub least_on_scale: Option<Fuel>,
    needs: Fuel,
}

/// A bot's most expensive call: the first, if several are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    pub fuel: Fuel,
    pub slot: Slot,
    pub step: usize,
}

/// What the sandbox saw of a bot in one match, beyond the record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seen {
    pub read_limits: bool,
    pub peak_memory: u64,
}

/// What a sweep adds up of one match. Pairs are in seat order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchCost {
    pub winner: Option<Seat>,
    pub violations: [u32; 2],
    pub faults: [u32; 2],
    /// Of those faults: calls that ran out of fuel, and starts that did.
    pub out_of_fuel: [u32; 2],
    pub out_of_start_fuel: [u32; 2],
    /// Charged to both bots, for starts and calls.
    pub fuel: Fuel,
    pub nanoseconds: u64,
}

/// How far one bot's limits can move before its match does.
#[derive(Clone, Copy, Debug)]
struct Slack {
    /// On the scale. [`Slack::NONE`] if it faulted or read its limits, so that any other limits may change the match.
    least_fuel: Fuel,
    start: Fuel,
}

impl Slack {
    const NONE: Fuel = Fuel::MAX;
}

/// One match of the run, worked through on the thread that played it.
pub struct Measured {
    slot: Slot,
    cost: MatchCost,
    sides: [Side; 2],
}

struct Side {
    seen: Seen,
    calls: Vec<Fuel>,
    peak: Option<Peak>,
    needs: Fuel,
    slack: Slack,
}

impl Measured {
    pub fn new(scale: &Scale, slot: Slot, record: &Record, seen: [Seen; 2], time: Duration) -> Self {
        let cost = MatchCost::new(&scale.league, slot, record, time);
        let sides = Seat::BOTH.map(|seat| {
            let (entry, seen) = (slot.seated()[seat.index()], seen[seat.index()]);
            let limits = scale.league.entries()[entry].bot.limits;
            let calls: Vec<Fuel> = record.fuel_used(seat).map(|(_, fuel)| fuel).collect();
            let peaks = record.fuel_used(seat).map(|(step, fuel)| Peak { fuel, slot, step });

            let is_steady = cost.faults[seat.index()] == 0 && !seen.read_limits;
            let all = calls.iter().copied().fold(0, Fuel::saturating_add);
            let is_enough = |fuel| fits(&calls, &scale.limits(entry, scale.budget(fuel)));
            let least_fuel = is_steady.then(|| least(all, is_enough)).flatten().unwrap_or(Slack::NONE);
            Side {
                seen,
                needs: needs(&calls, limits.bank),
                slack: Slack { least_fuel, start: Usage::of(record, seat, &limits).max_start },
                peak: peaks.reduce(Peak::higher),
                calls,
            }
        });
        Self { slot, cost, sides }
    }
}

impl Measurement {
    pub fn new(league: &League) -> Self {
        Self { appetites: vec![Appetite::default(); league.entries().len()], matches: Vec::new() }
    }

    pub fn add(&mut self, Measured { slot, cost, sides }: Measured) {
        for ((entry, side), faults) in slot.seated().into_iter().zip(&sides).zip(cost.faults) {
            let appetite = &mut self.appetites[entry];
            appetite.calls.add(&side.calls);
            appetite.dearest = appetite.dearest.into_iter().chain(side.peak).reduce(Peak::higher);
            appetite.most_to_start = appetite.most_to_start.max(side.slack.start);
            appetite.peak_memory = appetite.peak_memory.max(side.seen.peak_memory);
            appetite.read_limits |= side.seen.read_limits;
            appetite.faults += u64::from(faults);
            let least = Some(side.slack.least_fuel).filter(|&fuel| fuel != Slack::NONE);
            appetite.least_on_scale = appetite.least_on_scale.max(least);
            appetite.needs = appetite.needs.max(side.needs);
        }
        self.matches.push((cost, sides.map(|side| side.slack)));
    }

    /// The match of this number in the schedule, as it was measured.
    pub fn cost(&self, index: usize) -> &MatchCost {
        &self.matches[index].0
    }

    /// Whether that match may go otherwise in `varied`, a league of the same scale, and so must be played again.
    pub fn may_change(&self, scale: &Scale, varied: &League, index: usize, slot: Slot) -> bool {
        slot.seated().into_iter().zip(self.matches[index].1).any(|(entry, Slack { least_fuel, start })| {
            let [was, is] = [&scale.league, varied].map(|league| league.entries()[entry].bot.limits);
            let least = scale.limits(entry, scale.budget(least_fuel));
            let is_ample = is.fuel >= least.fuel && is.bank >= least.bank && is.start_fuel >= start;
            is != was && (least_fuel == Slack::NONE || !is_ample)
        })
    }
}

impl Appetite {
    /// The least fuel at which it never runs out, with its bank. Unknown for a bot that faulted or read its limits.
    pub fn needs(&self) -> Option<Fuel> {
        (self.faults == 0 && !self.read_limits).then_some(self.needs)
    }

    pub fn needs_with_no_bank(&self) -> Option<Fuel> {
        self.needs().map(|_| self.dearest.map_or(0, |peak| peak.fuel))
    }
}

impl Peak {
    fn higher(self, later: Self) -> Self {
        if later.fuel > self.fuel { later } else { self }
    }
}

impl MatchCost {
    pub fn new(league: &League, slot: Slot, record: &Record, time: Duration) -> Self {
        let count =
            |seat, is_counted: fn(Fault) -> bool| record.faults(seat).filter(|&fault| is_counted(fault)).count() as u32;
        let out_of_start_fuel = Seat::BOTH.map(|seat| {
            let limits = &league.entries()[slot.seated()[seat.index()]].bot.limits;
            record.start_results(seat, limits).filter(|&start| start == Err(Fault::OutOfFuel)).count() as u32
        });
        let calls = record.steps.as_flattened().iter().map(|call| call.fuel);
        Self {
            winner: record.outcome.winner,
            violations: record.violations,
            faults: Seat::BOTH.map(|seat| count(seat, |_| true)),
            out_of_fuel: Seat::BOTH
                .map(|seat| count(seat, |fault| fault == Fault::OutOfFuel) - out_of_start_fuel[seat.index()]),
            out_of_start_fuel,
            fuel: calls.chain(record.starts.iter().flatten().copied()).fold(0, Fuel::saturating_add),
            nanoseconds: time.as_nanos() as u64,
        }
    }
}
