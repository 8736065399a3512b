//! A few matches of one bot against the house bots, to show how it behaves and what it burns.

use anyhow::Result;
use bout_core::{Contestant, Digest, Fuel, HostFailure, Limits, Lineup, LogEntry, Seat, seed};
use bout_runner::play_in_order;
use bout_sandbox::Watch;
use serde::{Deserialize, Serialize};

use crate::{
    field::{self, Field},
    house,
};

/// Each is met from both seats.
const FOES: usize = 3;

/// Its JSON is what `bout check --json` prints.
#[derive(Default, Serialize, Deserialize)]
pub struct Trial {
    pub admitted: bool,
    pub name: String,
    pub game: String,
    pub sha256: Digest,
    pub limits: Limits,
    pub matches: u64,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub violations: u64,
    pub faults: u64,
    pub first_fault: Option<LogEntry>,
    pub fuel: FuelUse,
    /// Bytes.
    pub peak_memory: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FuelUse {
    pub start: Fuel,
    pub p50: Fuel,
    pub p99: Fuel,
    pub max: Fuel,
}

impl Trial {
    /// Tries the first bot of a field, under that field's rules and seed.
    pub fn play(field: &Field) -> Result<Self> {
        let (settings, own) = (&field.league.settings, &field.league.entries()[0].bot);
        let foes = house::default_field(&settings.game).iter().take(FOES).flat_map(|name| house::named(name));
        let foes: Vec<_> =
            foes.filter(|foe| foe.game == settings.game).map(|foe| (foe.name.to_owned(), foe.program())).collect();
        let foe_bots = field::load_all(&field.sandbox, &foes)?;

        let play = |(foe, seat): (usize, Seat)| {
            let (name, program) = &foes[foe];
            let rival = Contestant { name: name.clone(), sha256: program.digest(), limits: Limits::default() };
            let (mut names, mut bots) = ([own, &rival], [&field.bots[0], &foe_bots[foe]]);
            names.rotate_left(seat.index());
            bots.rotate_left(seat.index());
            let seed = seed::of_pair(&settings.seed, [("trial", ""), (name, "")], seat.index() as u64);
            let lineup = Lineup { seed, bots: names, meter: &settings.meter };
            Ok((seat, field.sandbox.watch(&*field.referee, lineup, bots, Watch { logs: true })?))
        };

        let (name, game) = (own.name.clone(), settings.game.clone());
        let mut trial = Self { admitted: true, name, game, sha256: own.sha256, limits: own.limits, ..Self::default() };
        let mut calls = Vec::new();
        let matches = (0..foes.len()).flat_map(|foe| Seat::BOTH.map(|seat| (foe, seat)));
        play_in_order(field.sandbox.threads(), matches, play, |(seat, (record, insights))| {
            let insight = &insights[seat.index()];
            trial.matches += 1;
            *record
                .outcome
                .winner
                .map_or(&mut trial.drawn, |winner| if winner == seat { &mut trial.won } else { &mut trial.lost }) += 1;
            trial.violations += u64::from(record.violations[seat.index()]);
            let faults = || insight.log.iter().filter(|entry| entry.fault.is_some());
            trial.faults += faults().count() as u64;
            trial.first_fault = trial.first_fault.take().or_else(|| faults().next().cloned());
            trial.fuel.start = record.starts[seat.index()].iter().copied().fold(trial.fuel.start, Fuel::max);
            trial.peak_memory = trial.peak_memory.max(insight.peak_memory);
            calls.extend(record.calls(seat).map(|call| call.fuel));
            Ok::<_, HostFailure>(())
        })?;

        calls.sort_unstable();
        let percentile =
            |share: usize| calls.get((calls.len() * share).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0);
        (trial.fuel.p50, trial.fuel.p99, trial.fuel.max) = (percentile(50), percentile(99), percentile(100));
        Ok(trial)
    }
}
