//! How much fuel runs in a given time on this machine. It informs the organiser, and decides nothing.

use std::time::{Duration, Instant};

use bout_core::{Fuel, Limit, short_amount};
use bout_league::tuning::Cost;
use bout_runner::MatchPlayer;
use serde::Serialize;

use crate::{error::Result, host::Host, plan::Plan};

/// This bot spends all its fuel on real search, so nearly all of its match's time is its own.
const MEASURED_BOT: &str = "planner";
const FOE: &str = "turtle";
const FUEL_PER_CALL: Fuel = 2_000_000;
const MEASURING_TIME: Duration = Duration::from_millis(500);

#[derive(Serialize)]
pub(super) struct MachineSpeed {
    milliseconds: f64,
    fuel: Fuel,
    fuel_per_millisecond: Fuel,
}

impl MachineSpeed {
    /// Plays one match at a time and takes the fastest, since other work on the machine can only slow one down.
    pub fn measure(host: &Host, time: Duration) -> Result<Self> {
        let plan = Plan::new().bots([MEASURED_BOT, FOE]).limit(Limit::Fuel, FUEL_PER_CALL).limit(Limit::Bank, 0);
        let field = host.load(&plan)?;
        let began = Instant::now();
        let mut per_millisecond = 0f64;
        for slot in
            field.league.timetable().slots().take_while(|slot| slot.number < 2 || began.elapsed() < MEASURING_TIME)
        {
            let match_began = Instant::now();
            let cost = Cost::new(&field.league, &slot, &field.play(&slot)?, match_began.elapsed());
            per_millisecond = per_millisecond.max(cost.fuel as f64 * 1e6 / cost.nanoseconds.max(1) as f64);
        }
        let milliseconds = time.as_secs_f64() * 1e3;
        Ok(Self {
            milliseconds,
            fuel: (milliseconds * per_millisecond) as Fuel,
            fuel_per_millisecond: per_millisecond as Fuel,
        })
    }

    pub fn describe(&self) -> String {
        let [fuel, rate] = [self.fuel, self.fuel_per_millisecond].map(short_amount);
        format!(
            "On this machine, now, {} ms is about {fuel} fuel: {MEASURED_BOT}'s search uses {rate} per millisecond. \
             Other code and other machines differ. To see the league at that budget, add --budgets {fuel}.",
            self.milliseconds
        )
    }
}
