//! The measuring run: what each bot burns, and just enough of each match to tell which budgets would change it.
//!
//! The type parameters, a slot and a cost, are for the two-seat forms of 1.0.0.

use std::{cmp::Reverse, time::Duration};

use bout_core::{Fuel, MatchRecord, Usage};

use super::{Cost, Distribution, Scale, fits, needs, needs::least};
use crate::{League, MatchSlot};

/// Takes a league's matches in schedule order, and keeps about 50 bytes of each, and as much for each seat.
pub struct MeasuringRun<S = MatchSlot, C = Cost> {
    /// By entry.
    pub appetites: Vec<BotAppetite<S>>,
    costs: Vec<C>,
    /// By match, and then by seat.
    slacks: Vec<Slack>,
}

/// One bot over the whole run. A call that faulted is charged what was allowed, so it is left out.
#[derive(Clone, Debug)]
pub struct BotAppetite<S = MatchSlot> {
    pub calls: Distribution,
    pub dearest: Option<CallPeak<S>>,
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
pub struct CallPeak<S = MatchSlot> {
    pub fuel: Fuel,
    pub slot: S,
    pub step: usize,
}

/// What the sandbox saw of a bot in one match, beyond the record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seen {
    pub read_limits: bool,
    pub peak_memory: u64,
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
pub struct MeasuredMatch<S = MatchSlot, C = Cost> {
    pub(super) slot: S,
    pub(super) cost: C,
    pub(super) sides: Vec<Side>,
}

pub(super) struct Side {
    entry: usize,
    seen: Seen,
    calls: Vec<Fuel>,
    /// The step and the fuel of its most expensive call.
    peak: Option<(usize, Fuel)>,
    faults: u32,
    needs: Fuel,
    slack: Slack,
}

impl MeasuredMatch {
    /// `seen` is in seat order.
    pub fn of(scale: &Scale, slot: MatchSlot, record: &MatchRecord, seen: &[Seen], time: Duration) -> Self {
        let cost = Cost::new(&scale.league, &slot, record, time);
        let sides = slot.seated().enumerate().map(|(seat, entry)| {
            let (limits, seen, faults) =
                (scale.league.entries()[entry].bot.limits, seen[seat], cost.seats[seat].faults);
            let calls: Vec<Fuel> = record.fuel_used(seat).map(|(_, fuel)| fuel).collect();

            let is_steady = faults == 0 && !seen.read_limits;
            let all = calls.iter().copied().fold(0, Fuel::saturating_add);
            let is_enough = |fuel| fits(&calls, &scale.limits(entry, scale.budget(fuel)));
            let least_fuel = is_steady.then(|| least(all, is_enough)).flatten().unwrap_or(Slack::NONE);
            Side {
                entry,
                seen,
                faults,
                needs: needs(&calls, limits.bank),
                slack: Slack { least_fuel, start: Usage::of_seat(&record.seats[seat], &limits).max_start },
                peak: record.fuel_used(seat).min_by_key(|&(_, fuel)| Reverse(fuel)),
                calls,
            }
        });
        Self { slot, sides: sides.collect(), cost }
    }
}

impl<S: Copy + Into<MatchSlot>, C> MeasuringRun<S, C> {
    pub fn new(league: &League) -> Self {
        Self { appetites: vec![BotAppetite::default(); league.entries().len()], costs: Vec::new(), slacks: Vec::new() }
    }

    pub fn add(&mut self, MeasuredMatch { slot, cost, sides }: MeasuredMatch<S, C>) {
        for side in sides {
            let appetite = &mut self.appetites[side.entry];
            appetite.calls.add(&side.calls);
            let peak = side.peak.map(|(step, fuel)| CallPeak { fuel, slot, step });
            appetite.dearest = appetite.dearest.into_iter().chain(peak).min_by_key(|peak| Reverse(peak.fuel));
            appetite.most_to_start = appetite.most_to_start.max(side.slack.start);
            appetite.peak_memory = appetite.peak_memory.max(side.seen.peak_memory);
            appetite.read_limits |= side.seen.read_limits;
            appetite.faults += u64::from(side.faults);
            let least = Some(side.slack.least_fuel).filter(|&fuel| fuel != Slack::NONE);
            appetite.least_on_scale = appetite.least_on_scale.max(least);
            appetite.needs = appetite.needs.max(side.needs);
            self.slacks.push(side.slack);
        }
        self.costs.push(cost);
    }

    /// The match of this number in the schedule, as it was measured.
    pub fn cost(&self, index: usize) -> &C {
        &self.costs[index]
    }

    /// Whether that match may go otherwise in `varied`, a league of the same scale, and so must be played again.
    pub fn may_change(&self, scale: &Scale, varied: &League, index: usize, slot: S) -> bool {
        let slot: MatchSlot = slot.into();
        let slacks = &self.slacks[index * slot.pairing.len()..];
        slot.seated().zip(slacks).any(|(entry, &Slack { least_fuel, start })| {
            let [was, is] = [&scale.league, varied].map(|league| league.entries()[entry].bot.limits);
            let least = scale.limits(entry, scale.budget(least_fuel));
            let is_ample = is.fuel >= least.fuel && is.bank >= least.bank && is.start_fuel >= start;
            is != was && (least_fuel == Slack::NONE || !is_ample)
        })
    }
}

impl<S> Default for BotAppetite<S> {
    fn default() -> Self {
        let (calls, dearest, most_to_start, peak_memory, read_limits, faults, least_on_scale, needs) =
            Default::default();
        Self { calls, dearest, most_to_start, peak_memory, read_limits, faults, least_on_scale, needs }
    }
}

impl<S> BotAppetite<S> {
    /// The least fuel at which it never runs out, with its bank. Unknown for a bot that faulted or read its limits.
    pub fn needs(&self) -> Option<Fuel> {
        (self.faults == 0 && !self.read_limits).then_some(self.needs)
    }

    pub fn needs_with_no_bank(&self) -> Option<Fuel> {
        self.needs().map(|_| self.dearest.as_ref().map_or(0, |peak| peak.fuel))
    }
}
