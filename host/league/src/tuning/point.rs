//! One point of a sweep: the league's results under one budget.
//!
//! The type parameters, a standing and a slot, are for the two-seat forms of 1.0.0.

use std::time::Duration;

use bout_core::Fuel;
use serde::{Serialize, Serializer, ser};

use super::{Budget, Cost};
use crate::{BotStanding, League, LeagueSummary, MatchSlot, Tally};

/// A league's results under one budget.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "T: Serialize")]
pub struct BudgetPoint<T = BotStanding, S = MatchSlot> {
    /// For every bot that has no limits of its own.
    #[serde(flatten)]
    pub budget: Budget,
    /// Matches that were played again. The rest are as they were measured.
    pub replayed: u64,
    /// Matches whose places are not the measuring run's, or whose scores are not, in a league that is ranked by score.
    pub results_changed: u64,
    /// Charged to all bots, for starts and calls.
    pub total_fuel: Fuel,
    /// Spent in matches, over all threads. It is one machine's, so it is kept apart from the results.
    #[serde(skip)]
    pub time: Duration,
    /// The best first.
    pub standings: Vec<BudgetBot<T, S>>,
}

/// One bot's results under one budget.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "T: Serialize")]
pub struct BudgetBot<T = BotStanding, S = MatchSlot> {
    /// Its row in the standings.
    #[serde(flatten, serialize_with = "without_faults")]
    pub standing: T,
    /// From 1.
    pub rank: usize,
    /// Its share of the points, from 0 to 1.
    pub score: f64,
    /// All its faults.
    pub faults: u64,
    /// Of those faults, the calls that ran out of fuel.
    pub out_of_fuel: u64,
    /// Of those faults, the starts that ran out of fuel.
    pub out_of_start_fuel: u64,
    /// Its position in the order of names.
    #[serde(skip)]
    pub entry: usize,
    /// The first match in which one of its calls ran out.
    #[serde(skip)]
    pub first_out_of_fuel: Option<S>,
}

/// [`BudgetBot`] has that key too.
fn without_faults<S: Serializer>(standing: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let mut standing = serde_json::to_value(standing).map_err(ser::Error::custom)?;
    standing.as_object_mut().map(|keys| keys.shift_remove("faults"));
    standing.serialize(serializer)
}

impl<T: Default, S> Default for BudgetBot<T, S> {
    fn default() -> Self {
        let (standing, rank, score, faults, out_of_fuel, out_of_start_fuel, entry) = Default::default();
        Self { standing, rank, score, faults, out_of_fuel, out_of_start_fuel, entry, first_out_of_fuel: None }
    }
}

impl<T, S> BudgetPoint<T, S> {
    /// The bot at this position in the order of names.
    pub fn bot(&self, entry: usize) -> &BudgetBot<T, S> {
        self.standings.iter().find(|bot| bot.entry == entry).expect("every entry has a standing")
    }
}

/// Takes every match of a league in schedule order.
pub struct BudgetTally {
    league: League,
    point: BudgetPoint,
    tally: Tally,
}

impl BudgetTally {
    pub fn new(league: &League, budget: Budget) -> Self {
        let standings = (0..league.entries().len()).map(|entry| BudgetBot { entry, ..BudgetBot::default() }).collect();
        let point =
            BudgetPoint { budget, replayed: 0, results_changed: 0, total_fuel: 0, time: Duration::ZERO, standings };
        Self { league: league.clone(), point, tally: Tally::default() }
    }

    /// `replayed` stands in for `measured`, where the match was played again.
    pub fn add(&mut self, slot: &MatchSlot, measured: &Cost, replayed: Option<&Cost>) {
        let (point, cost) = (&mut self.point, replayed.unwrap_or(measured));
        point.replayed += u64::from(replayed.is_some());
        point.results_changed += u64::from(cost.ends_otherwise(measured, self.league.layout().rank_by));
        point.total_fuel = point.total_fuel.saturating_add(cost.fuel);
        point.time += Duration::from_nanos(cost.nanoseconds);
        for (entry, seat) in slot.seated().zip(&cost.seats) {
            let bot = &mut point.standings[entry];
            bot.faults += u64::from(seat.faults);
            bot.out_of_fuel += u64::from(seat.out_of_fuel);
            bot.out_of_start_fuel += u64::from(seat.out_of_start_fuel);
            bot.first_out_of_fuel = bot.first_out_of_fuel.or((seat.out_of_fuel > 0).then_some(*slot));
        }
        self.tally.add_match(&self.league, slot, &cost.brief());
    }

    pub fn finish(self, league: &League) -> BudgetPoint {
        let ranked = (1..).zip(LeagueSummary::new(league, &self.tally).standings).filter_map(|(rank, standing)| {
            let counts = self.point.standings[league.position(&standing.name)?].clone();
            Some(BudgetBot { rank, score: standing.score(), standing, ..counts })
        });
        BudgetPoint { standings: ranked.collect(), ..self.point }
    }
}
