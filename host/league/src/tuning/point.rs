//! One point of a sweep: the league's results under one budget.

use std::time::Duration;

use bout_core::{Digest, Fuel, Outcome};
use serde::Serialize;

use super::{Budget, MatchCost};
use crate::{League, MatchResult, Slot, Standing, Summary, Tally};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Point {
    #[serde(flatten)]
    pub budget: Budget,
    /// Matches that were played again. The rest are as they were measured.
    pub replayed: u64,
    /// Matches whose winner is not the measuring run's.
    pub results_changed: u64,
    /// Charged to all bots, for starts and calls.
    pub total_fuel: Fuel,
    /// Spent in matches, over all threads. It is one machine's, so it is kept apart from the results.
    #[serde(skip)]
    pub time: Duration,
    /// The best first.
    pub standings: Vec<PointBot>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PointBot {
    #[serde(flatten)]
    pub standing: Standing,
    /// From 1.
    pub rank: usize,
    pub score: f64,
    pub faults: u64,
    /// Of those faults: calls that ran out of fuel, and starts that did.
    pub out_of_fuel: u64,
    pub out_of_start_fuel: u64,
    #[serde(skip)]
    pub entry: usize,
    #[serde(skip)]
    pub first_out_of_fuel: Option<Slot>,
}

impl Point {
    pub fn bot(&self, entry: usize) -> &PointBot {
        self.standings.iter().find(|bot| bot.entry == entry).expect("every entry has a standing")
    }
}

/// Takes every match of a league in schedule order.
pub struct PointTally {
    point: Point,
    tally: Tally,
}

impl PointTally {
    pub fn new(league: &League, budget: Budget) -> Self {
        let standings = (0..league.entries().len()).map(|entry| PointBot { entry, ..PointBot::default() }).collect();
        let point = Point { budget, replayed: 0, results_changed: 0, total_fuel: 0, time: Duration::ZERO, standings };
        Self { point, tally: Tally::default() }
    }

    /// `replayed` stands in for `measured`, where the match was played again.
    pub fn add(&mut self, slot: Slot, measured: &MatchCost, replayed: Option<&MatchCost>) {
        let (point, cost) = (&mut self.point, replayed.unwrap_or(measured));
        point.replayed += u64::from(replayed.is_some());
        point.results_changed += u64::from(cost.winner != measured.winner);
        point.total_fuel = point.total_fuel.saturating_add(cost.fuel);
        point.time += Duration::from_nanos(cost.nanoseconds);
        for (seat, entry) in slot.seated().into_iter().enumerate() {
            let bot = &mut point.standings[entry];
            bot.faults += u64::from(cost.faults[seat]);
            bot.out_of_fuel += u64::from(cost.out_of_fuel[seat]);
            bot.out_of_start_fuel += u64::from(cost.out_of_start_fuel[seat]);
            bot.first_out_of_fuel = bot.first_out_of_fuel.or((cost.out_of_fuel[seat] > 0).then_some(slot));
        }
        // Standings need nothing more of a match.
        let (outcome, unknown) = (Outcome { winner: cost.winner, reason: "".into() }, Digest::default());
        let result = MatchResult { outcome, violations: cost.violations, steps: 0, hash: unknown, meter_hash: unknown };
        self.tally.add(slot, &result);
    }

    pub fn finish(self, league: &League) -> Point {
        let ranked = (1..).zip(Summary::new(league, &self.tally).standings).filter_map(|(rank, standing)| {
            let counts = self.point.standings[league.position(&standing.name)?].clone();
            Some(PointBot { rank, score: standing.score(), standing, ..counts })
        });
        Point { standings: ranked.collect(), ..self.point }
    }
}
