//! The two-seat tuning types of 1.0.0, over the general ones.

use std::time::Duration;

use bout_core::{Fuel, Record, Seat};

use super::{
    BotAppetite, Budget, BudgetBot, BudgetPoint, BudgetTally, CallPeak, Cost, MeasuredMatch, MeasuringRun, Scale,
    SeatCost, Seen,
};
use crate::{League, Slot, Standing};

pub type Appetite = BotAppetite<Slot>;
pub type Measured = MeasuredMatch<Slot, MatchCost>;
pub type Measurement = MeasuringRun<Slot, MatchCost>;
pub type Peak = CallPeak<Slot>;
pub type Point = BudgetPoint<Standing, Slot>;
pub type PointBot = BudgetBot<Standing, Slot>;

/// [`Cost`] for two seats. Pairs are in seat order.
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

impl MatchCost {
    pub fn new(league: &League, slot: Slot, record: &Record, time: Duration) -> Self {
        Self::of_duel(&Cost::new(league, &slot.into(), &record.into(), time))
    }

    fn of_duel(cost: &Cost) -> Self {
        let seats = [cost.seats[0], cost.seats[1]];
        Self {
            winner: cost.winner().map(|seat| Seat::BOTH[seat]),
            violations: seats.map(|seat| seat.violations),
            faults: seats.map(|seat| seat.faults),
            out_of_fuel: seats.map(|seat| seat.out_of_fuel),
            out_of_start_fuel: seats.map(|seat| seat.out_of_start_fuel),
            fuel: cost.fuel,
            nanoseconds: cost.nanoseconds,
        }
    }

    fn general(&self) -> Cost {
        let seats = Seat::BOTH.map(|seat| SeatCost {
            place: 1 + u8::from(self.winner.is_some_and(|winner| winner != seat)),
            is_winner: self.winner == Some(seat),
            forfeited: false,
            score: None,
            violations: self.violations[seat.index()],
            faults: self.faults[seat.index()],
            out_of_fuel: self.out_of_fuel[seat.index()],
            out_of_start_fuel: self.out_of_start_fuel[seat.index()],
        });
        Cost { seats: seats.into(), fuel: self.fuel, nanoseconds: self.nanoseconds }
    }
}

impl Measured {
    pub fn new(scale: &Scale, slot: Slot, record: &Record, seen: [Seen; 2], time: Duration) -> Self {
        let MeasuredMatch { cost, sides, .. } = MeasuredMatch::of(scale, slot.into(), &record.into(), &seen, time);
        Self { slot, cost: MatchCost::of_duel(&cost), sides }
    }
}

/// [`BudgetTally`] for two seats.
pub struct PointTally(BudgetTally);

impl PointTally {
    pub fn new(league: &League, budget: Budget) -> Self {
        Self(BudgetTally::new(league, budget))
    }

    /// `replayed` stands in for `measured`, where the match was played again.
    pub fn add(&mut self, slot: Slot, measured: &MatchCost, replayed: Option<&MatchCost>) {
        self.0.add(&slot.into(), &measured.general(), replayed.map(MatchCost::general).as_ref());
    }

    pub fn finish(self, league: &League) -> Point {
        let BudgetPoint { budget, replayed, results_changed, total_fuel, time, standings } = self.0.finish(league);
        let standings = standings.into_iter().map(|bot| PointBot {
            standing: bot.standing.into(),
            rank: bot.rank,
            score: bot.score,
            faults: bot.faults,
            out_of_fuel: bot.out_of_fuel,
            out_of_start_fuel: bot.out_of_start_fuel,
            entry: bot.entry,
            first_out_of_fuel: bot.first_out_of_fuel.and_then(|slot| slot.to_duel()),
        });
        Point { budget, replayed, results_changed, total_fuel, time, standings: standings.collect() }
    }
}
