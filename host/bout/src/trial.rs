//! A few matches of one bot against the house bots, to show how it behaves and how much fuel it uses.

use bout_core::{
    Contestant, Digest, Fuel, HostFailure, Limits, Lineup, LogEntry, Runtime, Seat, Usage, WonDrawnLost, seed,
};
use bout_league::tuning::Distribution;
use bout_runner::play_in_order;
use bout_sandbox::Watch;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Result, ensure},
    field::{self, Field},
    host::Host,
    house,
    plan::Plan,
};

/// How a bot did against three house bots, from both seats. Its JSON is what `bout check --json` prints.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// Always true. A bot that is not admitted has no trial.
    pub admitted: bool,
    /// The bot's name.
    pub name: String,
    /// The game that it plays.
    pub game: String,
    /// The digest of its bytes.
    pub sha256: Digest,
    /// The digest of its runtime, if it is a module script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<Digest>,
    /// The limits that it played under.
    pub limits: Limits,
    /// The number of matches.
    pub matches: u64,
    /// Its results in them.
    #[serde(flatten)]
    pub results: WonDrawnLost,
    /// Its commands that the rules did not allow, and its faults.
    pub violations: u64,
    /// Its faults.
    pub faults: u64,
    /// The step of its first fault, with the message and what it wrote there.
    pub first_fault: Option<LogEntry>,
    /// The fuel that it used.
    pub fuel: TrialFuel,
    /// The most memory that it had, in bytes.
    pub peak_memory: u64,
}

/// The fuel that a bot used in its trial. Calls and starts that faulted are left out; if all did, the value is 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrialFuel {
    /// The most expensive start.
    pub start: Fuel,
    /// The median call.
    pub p50: Fuel,
    /// The 99th percentile of the calls.
    pub p99: Fuel,
    /// The most expensive call.
    pub max: Fuel,
}

impl Host {
    /// Admits the plan's only bot, and tries it under the plan's rules, limits and seed.
    ///
    /// A bot that is not admitted gives an [`ErrorKind::Refused`](crate::ErrorKind::Refused). One that faults is admitted.
    ///
    /// ```
    /// use bout::{Host, Plan, Program, ProgramKind};
    ///
    /// let script = Program::new(ProgramKind::Script, &b"export default () => ({ cmd: 'wait' })"[..]);
    /// let trial = Host::new().trial(&Plan::new().program("idle", script))?;
    /// assert_eq!((trial.matches, trial.results.won), (6, 0));
    /// # Ok::<(), bout::Error>(())
    /// ```
    pub fn trial(&self, plan: &Plan) -> Result<Trial> {
        ensure!(plan.bots.len() == 1, "a trial is for one bot, but the plan has {}", plan.bots.len());
        let field = self.load(plan)?;
        play(&field, field.given[0])
    }
}

fn play(field: &Field, entry: usize) -> Result<Trial> {
    let settings = &field.league.settings;
    let own = &field.league.entries()[entry].bot;
    let runtime = field.league.runtime(entry);
    let foes: Vec<_> =
        house::sparring_partners(&settings.game).map(|foe| (foe.name.to_owned(), foe.program())).collect();
    let foe_bots = field::load_all(&field.host, &foes)?;

    let play = |(foe, seat): (usize, Seat)| {
        let (name, program) = &foes[foe];
        let rival = Contestant { name: name.clone(), sha256: program.digest(), limits: Limits::default() };
        let mut contestants = [own, &rival];
        let mut bots = [&field.bots[entry], &foe_bots[foe]];
        contestants.rotate_left(seat.index());
        bots.rotate_left(seat.index());
        let seed = seed::of_pair(&settings.seed, [("trial", ""), (name, "")], seat.index() as u64);
        let mut runtimes = [runtime, None];
        runtimes.rotate_left(seat.index());
        let lineup = Lineup { seed, bots: contestants, meter: &Runtime::match_meter(&settings.meter, &runtimes) };
        field.sandbox.watch(&*field.referee, lineup, bots, Watch { logs: true })
    };

    let mut trial = Trial {
        admitted: true,
        name: own.name.clone(),
        game: settings.game.clone(),
        sha256: own.sha256,
        runtime: runtime.map(|runtime| runtime.digest),
        limits: own.limits,
        ..Trial::default()
    };
    let mut usage = Usage::default();
    let mut calls = Distribution::default();
    field.host.task("Trying", |progress| {
        progress.begin(2 * foes.len() as u64);
        let matches = (0..foes.len()).flat_map(|foe| Seat::BOTH.map(|seat| (foe, seat)));
        let play = |(foe, seat)| Ok((seat, progress.may_continue().and_then(|()| play((foe, seat)))?));
        play_in_order(field.sandbox.threads(), matches, play, |(seat, (record, diagnostics))| {
            let diagnostics = &diagnostics[seat.index()];
            trial.results += WonDrawnLost::of(record.outcome.winner, seat);
            trial.violations += u64::from(record.violations[seat.index()]);
            if trial.first_fault.is_none() {
                trial.first_fault = diagnostics.log.iter().find(|entry| entry.fault.is_some()).cloned();
            }
            trial.peak_memory = trial.peak_memory.max(diagnostics.peak_memory);
            usage.add(&record, seat, &own.limits);
            calls.add(&record.fuel_used(seat).map(|(_, fuel)| fuel).collect::<Vec<_>>());
            progress.advance(1);
            Ok::<_, HostFailure>(())
        })
    })?;

    let fuel =
        TrialFuel { start: usage.max_start, p50: calls.percentile(50), p99: calls.percentile(99), max: usage.max };
    Ok(Trial { matches: trial.results.matches(), faults: usage.faults(), fuel, ..trial })
}
