//! How much fuel a stretch of time buys on this machine. It informs the organiser, and decides nothing.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use bout_core::{Fuel, Limit, short_amount};
use bout_league::tuning::MatchCost;
use bout_runner::Engine;
use bout_sandbox::Sandbox;
use serde::Serialize;

use crate::setup::{Plan, Typed};

/// It burns what it is granted on real search, so nearly all of its match's time is the bot's own.
const PACEMAKER: &str = "planner";
const SPARRING_PARTNER: &str = "turtle";
const GRANT: Fuel = 2_000_000;
const MEASURING_TIME: Duration = Duration::from_millis(500);

#[derive(Serialize)]
pub(super) struct Pace {
    pub milliseconds: f64,
    pub fuel: Fuel,
    pub fuel_per_millisecond: Fuel,
}

impl Pace {
    /// Plays one match at a time and takes the quickest, since other work on the machine can only slow one down.
    pub fn measure(sandbox: &Arc<Sandbox>, time: Duration) -> Result<Self> {
        let plan = Plan {
            bots: [PACEMAKER, SPARRING_PARTNER].map(|bot| Typed::flag(bot.into())).into(),
            limits: [(Limit::Fuel, GRANT), (Limit::Bank, 0)].map(Typed::flag).into(),
            ..Plan::default()
        };
        let (field, began, mut per_millisecond) = (plan.field_in(sandbox.clone())?, Instant::now(), 0f64);
        for slot in
            field.league.schedule().slots().take_while(|slot| slot.number < 2 || began.elapsed() < MEASURING_TIME)
        {
            let match_began = Instant::now();
            let cost = MatchCost::new(&field.league, slot, &field.play(slot)?, match_began.elapsed());
            per_millisecond = per_millisecond.max(cost.fuel as f64 * 1e6 / cost.nanoseconds.max(1) as f64);
        }
        let milliseconds = time.as_secs_f64() * 1e3;
        Ok(Self {
            milliseconds,
            fuel: (milliseconds * per_millisecond) as Fuel,
            fuel_per_millisecond: per_millisecond as Fuel,
        })
    }

    pub fn tell(&self) -> String {
        let [fuel, rate] = [self.fuel, self.fuel_per_millisecond].map(short_amount);
        format!(
            "On this machine, now, {} ms buys about {fuel} fuel: {PACEMAKER}'s search burns {rate} a millisecond. \
             Other code and other machines differ. To see the league at that budget, add --budgets {fuel}.",
            self.milliseconds
        )
    }
}

pub fn parse_time(typed: &str) -> Result<Duration, &'static str> {
    const UNITS: [(&str, f64); 6] = [("ns", 1e-9), ("us", 1e-6), ("µs", 1e-6), ("μs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    let typed = typed.trim().to_lowercase();
    let seconds =
        UNITS.iter().find_map(|(unit, seconds)| Some(typed.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds));
    let seconds = seconds.filter(|seconds| (1e-9..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a time with its unit, up to an hour: 5ms, 250us or 1.5s")
}
