//! A few matches of one bot against the house bots, to show how it behaves and how much fuel it uses.

use bout_core::{
    Contestant, Digest, Equipment, Fault, Fuel, Limits, LogEntry, MatchFailure, MatchRecord, Params, Seating, Usage,
    WonDrawnLost, seed,
};
use bout_league::tuning::Distribution;
use bout_runner::try_in_order;
use bout_sandbox::{Bot, FedStep, Played, RecordedSeat, Watch};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Context, ErrorKind, Result, ensure},
    field::{self, Field},
    host::Host,
    house::SPARRING_PARTNERS,
    plan::Plan,
    repeating,
};

/// How a bot did against up to three house bots, from every seat. Its JSON is what `bout check --json` prints.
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
    /// Why the rules did not allow the first such command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_violation: Option<String>,
    /// Its faults.
    pub faults: u64,
    /// The step of its first fault, with the message and what it wrote there.
    pub first_fault: Option<LogEntry>,
    /// What the call or the start needed, if that fault was for want of fuel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fuel_needed: Option<FuelNeeded>,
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

/// What a call that ran out of fuel used when it was run again with far more.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FuelNeeded {
    /// The fuel that it used, or all that it was given if it failed again.
    pub fuel: Fuel,
    /// Whether it returned this time.
    pub returned: bool,
    /// Whether it was the bot's start.
    pub is_start: bool,
}

/// What a call that ran out of fuel is given on top, to see how much it needs. This takes a few seconds at most.
const EXTRA_FUEL: Fuel = 5_000_000_000;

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
        self.try_bot(plan, true)
    }

    /// Internal: for the ladder, where a bot never gets more than its limits. There is no [`Trial::fuel_needed`].
    #[doc(hidden)]
    pub fn trial_within_limits(&self, plan: &Plan) -> Result<Trial> {
        self.try_bot(plan, false)
    }

    fn try_bot(&self, plan: &Plan, measures_need: bool) -> Result<Trial> {
        ensure!(plan.bots.len() == 1, "a trial is for one bot, but the plan has {}", plan.bots.len());
        let field = self.load(plan)?;
        play(&field, field.given[0], measures_need)
    }
}

struct Player {
    contestant: Contestant,
    bot: Bot,
    equipment: Equipment,
    /// How a command line names it.
    argument: String,
}

/// The first of the game's house bots. In a game that has none, or only one seat, the bot itself stands in.
fn foes(field: &Field, entry: usize) -> Result<Vec<Player>> {
    let Field { host, game, .. } = field;
    let mut sources = if field.layout().seats > 1 { host.default_field(game)? } else { Vec::new() };
    sources.truncate(SPARRING_PARTNERS);
    let programs = sources.iter().map(|source| Ok((source.label(), game.adopt(source.program(host, game.name())?))));
    let programs = programs.collect::<Result<Vec<_>>>()?;
    let mut foes = Vec::new();
    for ((source, (label, program)), bot) in sources.iter().zip(&programs).zip(field::load_all(host, &programs)?) {
        bot.check_rulebook(&*field.rulebook).context(label)?;
        let contestant = Contestant { name: source.name.clone(), sha256: program.digest(), limits: game.limits() };
        let equipment = Equipment { runtime: program.runtime(), params: Params::default() };
        foes.push(Player { contestant, bot, equipment, argument: source.argument() });
    }
    if foes.is_empty() {
        foes.extend((1..=SPARRING_PARTNERS).map(|number| Player {
            contestant: Contestant { name: format!("itself-{number}"), ..field.league.entries()[entry].bot.clone() },
            bot: field.bots[entry].clone(),
            equipment: field.league.equipment(entry),
            argument: field.arguments[entry].clone(),
        }));
    }
    Ok(foes)
}

/// Runs the bot again up to its first fault, with a larger bank and more fuel to start.
fn fuel_needed(
    field: &Field,
    bot: &Bot,
    recorded: &Seating<'_>,
    record: &MatchRecord,
    seat: usize,
) -> Result<Option<FuelNeeded>> {
    let first_fault = record.calls(seat).find(|(_, call)| call.fault().is_some());
    let Some((step, _)) = first_fault.filter(|(_, call)| call.fault() == Some(Fault::OutOfFuel)) else {
        return Ok(None);
    };
    let Contestant { limits, .. } = *recorded.bots[seat];
    let is_start = record.seats[seat].start_results(&limits).next().is_some_and(|start| start.is_err());
    let limits = Limits { bank: limits.bank + EXTRA_FUEL, start_fuel: limits.start_fuel + EXTRA_FUEL, ..limits };
    let richer = Contestant { limits, ..recorded.bots[seat].clone() };
    let mut seating = recorded.clone();
    seating.bots[seat] = &richer;
    let subject = RecordedSeat { rulebook: &*field.rulebook, record, recorded, seating: &seating, seat };
    let last = field.sandbox.feed(subject, bot, Some(step))?.steps.pop().filter(|last| last.step == step);
    Ok(last.map(|FedStep { start, fuel, command, .. }| match start.filter(|_| is_start) {
        Some(start) => FuelNeeded { fuel: start.fuel, returned: start.fuel < limits.start_fuel, is_start },
        None => FuelNeeded { fuel, returned: command.is_ok(), is_start },
    }))
}

fn first_violation(field: &Field, record: &MatchRecord, seat: usize) -> Option<String> {
    let own = &record.seats[seat];
    if own.violations as usize <= own.faults().count() {
        return None;
    }
    match field.game.is_custom() {
        true => record.violations.iter().find(|it| usize::from(it.seat) == seat).map(|it| it.why.clone()),
        false => bout_games::texts(field.game.name()).map(|texts| texts.violation.into()),
    }
}

fn play(field: &Field, entry: usize, measures_need: bool) -> Result<Trial> {
    let settings = &field.league.settings;
    let own = &field.league.entries()[entry].bot;
    let runtime = field.league.runtime(entry);
    let seats = field.layout().seats;
    let foes = foes(field, entry).map_err(|error| error.recast(ErrorKind::Refused, ErrorKind::Game))?;
    let itself = Player {
        contestant: own.clone(),
        bot: field.bots[entry].clone(),
        equipment: field.league.equipment(entry),
        argument: field.arguments[entry].clone(),
    };

    // Each foe heads one table, and the next ones in turn fill it.
    let play = |foe: usize, seat: usize| {
        let mut players: Vec<_> = [&itself].into_iter().chain(foes.iter().cycle().skip(foe).take(seats - 1)).collect();
        players.rotate_right(seat);
        let equipment: Vec<_> = players.iter().map(|player| player.equipment.clone()).collect();
        let seating = Seating {
            seed: seed::of_round(&settings.seed, &[("trial", ""), (&foes[foe].contestant.name, "")], seat as u64),
            bots: players.iter().map(|player| &player.contestant).collect(),
            meter: Equipment::match_meter(&settings.meter, &equipment).into(),
        };
        let bots: Vec<_> = players.iter().map(|player| &player.bot).collect();
        let played = field.sandbox.play_match(&*field.rulebook, &seating, &bots, Watch { logs: true }, None);
        let played = played.map_err(|mut failure| {
            if let MatchFailure::Game(failure) = &mut failure {
                let arguments = players.iter().map(|player| player.argument.as_str());
                failure.origin = Some(repeating::origin(&field.game, &settings.rules, &seating, arguments, None));
            }
            failure
        });
        played.map(|played| (seat, seating, played))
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
    let mut first_faulty = None;
    let mut calls = Distribution::default();
    field.host.task("Trying", |progress| {
        progress.begin((seats * foes.len()) as u64);
        let matches = (0..foes.len()).flat_map(|foe| (0..seats).map(move |seat| (foe, seat)));
        let play = |(foe, seat)| {
            progress.may_continue()?;
            play(foe, seat)
        };
        try_in_order(field.sandbox.threads(), matches, play, |(seat, seating, Played { record, seats, .. })| {
            let diagnostics = &seats[seat];
            trial.results += WonDrawnLost::of_seat(&record.outcome, seat);
            trial.violations += u64::from(record.seats[seat].violations);
            trial.first_violation = trial.first_violation.take().or_else(|| first_violation(field, &record, seat));
            if trial.first_fault.is_none() {
                trial.first_fault =
                    diagnostics.log.iter().find(|entry| entry.fault.is_some()).map(LogEntry::without_drawings);
                first_faulty = Some((seat, seating, record.clone()));
            }
            trial.peak_memory = trial.peak_memory.max(diagnostics.peak_memory);
            usage.add_seat(&record.seats[seat], &own.limits);
            calls.add(&record.fuel_used(seat).map(|(_, fuel)| fuel).collect::<Vec<_>>());
            progress.advance(1);
            Ok::<_, MatchFailure>(())
        })
    })?;
    if let Some((seat, seating, record)) = first_faulty.filter(|_| measures_need) {
        trial.fuel_needed = fuel_needed(field, &itself.bot, &seating, &record, seat)?;
    }

    let fuel =
        TrialFuel { start: usage.max_start, p50: calls.percentile(50), p99: calls.percentile(99), max: usage.max };
    Ok(Trial { matches: trial.results.matches(), faults: usage.faults(), fuel, ..trial })
}
