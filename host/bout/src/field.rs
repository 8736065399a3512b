//! Bots that are loaded and ready to play, and playing one match with them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use bout_core::{HostFailure, Lineup, LogEntry, Program, ProgramKind, Record, Referee, Replay, text};
use bout_league::{League, Settings, Slot};
use bout_runner::MatchRunner;
use bout_sandbox::{Bot, Diagnostics, Sandbox, Watch};
use rayon::{ThreadPool, prelude::*};
use serde_json::Value;

use crate::{
    error::{Context, Error, Result},
    host::Host,
};

/// A plan's bots, compiled, with its game, rules and limits. [`Host::load`] makes one.
///
/// Clones share the compiled bots.
#[derive(Clone)]
pub struct Field {
    pub(crate) host: Host,
    pub(crate) sandbox: Arc<Sandbox>,
    pub(crate) referee: Arc<dyn Referee>,
    pub(crate) league: League,
    /// `programs` and `bots` are in the order of the league's entries.
    pub(crate) programs: Vec<Program>,
    pub(crate) bots: Vec<Bot>,
    /// The entries that the plan named, in the plan's order.
    pub(crate) given: Vec<usize>,
}

/// A finished match.
#[derive(Clone)]
#[non_exhaustive]
pub struct PlayedMatch {
    /// Its commands, fuel, outcome and hashes.
    pub replay: Replay,
    /// For each seat, what the bot wrote and how it faulted. No hash covers this.
    pub logs: Vec<Vec<LogEntry>>,
}

impl Field {
    /// The game, the rules, the seed and the limits.
    pub fn settings(&self) -> &Settings {
        &self.league.settings
    }

    /// Each bot's name and bytes, sorted by name.
    pub fn bots(&self) -> impl ExactSizeIterator<Item = (&str, &Program)> {
        self.league.entries().iter().map(|entry| entry.bot.name.as_str()).zip(&self.programs)
    }

    /// `programs` are in the order of the league's entries.
    pub(crate) fn load(host: &Host, referee: Arc<dyn Referee>, league: League, programs: Vec<Program>) -> Result<Self> {
        let sandbox = host.sandbox()?.clone();
        let labels = league.entries().iter().map(|entry| format!("the bot {:?}", entry.bot.name));
        let labelled: Vec<_> = labels.zip(programs.iter().cloned()).collect();
        let bots = load_all(host, &labelled)?;
        for ((label, _), bot) in labelled.iter().zip(&bots) {
            bot.check_game(referee.game()).context(label)?;
        }
        let league = league.with_runtimes(|entry, _| programs[entry].runtime());
        Ok(Self { host: host.clone(), sandbox, referee, league, programs, bots, given: Vec::new() })
    }

    /// The position of a bot among the league's entries.
    pub(crate) fn entry_named(&self, name: &str) -> Result<usize> {
        let unknown = || Error::input(text::unknown("bot", name, self.bots().map(|(name, _)| name)));
        self.league.position(name).ok_or_else(unknown)
    }

    /// Plays a match of the league, and notes what each bot did beyond its record.
    pub(crate) fn watch(&self, slot: Slot, watch: Watch) -> Result<(Record, [Diagnostics; 2]), HostFailure> {
        self.sandbox.watch(&*self.referee, self.league.lineup(slot), self.seated(slot), watch)
    }

    /// A league stores no logs, so this plays the match again. None if it does not play as `stored` says.
    pub(crate) fn logs_of(&self, slot: Slot, stored: &Replay) -> Result<Option<[Vec<LogEntry>; 2]>> {
        let (record, diagnostics) = self.watch(slot, Watch { logs: true })?;
        Ok((record == stored.record).then(|| diagnostics.map(|diagnostics| diagnostics.log)))
    }

    /// Plays two entries, in seat order, on any seed.
    pub(crate) fn play_seeded(&self, seed: bout_core::Digest, seated: [usize; 2]) -> Result<Record, HostFailure> {
        let contestants = seated.map(|entry| &self.league.entries()[entry].bot);
        let lineup = Lineup { seed, bots: contestants, meter: self.league.match_meter(seated) };
        self.sandbox.play(&*self.referee, lineup, seated.map(|entry| &self.bots[entry]))
    }

    fn seated(&self, slot: Slot) -> [&Bot; 2] {
        slot.seated().map(|entry| &self.bots[entry])
    }
}

impl MatchRunner for Field {
    fn threads(&self) -> &ThreadPool {
        self.sandbox.threads()
    }

    fn play(&self, slot: Slot) -> Result<Record, HostFailure> {
        self.sandbox.play(&*self.referee, self.league.lineup(slot), self.seated(slot))
    }
}

impl PlayedMatch {
    pub(crate) fn new(replay: Replay, diagnostics: [Diagnostics; 2]) -> Self {
        Self { replay, logs: diagnostics.map(|diagnostics| diagnostics.log).into() }
    }

    /// The winner's name, or `None` for a draw.
    pub fn winner(&self) -> Option<&str> {
        self.replay.record.outcome.winner.map(|seat| self.replay.bots[seat.index()].name.as_str())
    }

    /// The replay's JSON, with the logs under the key `logs`.
    pub fn json_with_logs(&self) -> Value {
        let mut json = self.replay.json();
        json["logs"] = serde_json::json!(self.logs);
        json
    }
}

/// A match with empty logs.
impl From<Replay> for PlayedMatch {
    fn from(replay: Replay) -> Self {
        Self::new(replay, Default::default())
    }
}

impl fmt::Debug for PlayedMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Record { outcome, hash, .. } = &self.replay.record;
        f.debug_struct("PlayedMatch").field("outcome", outcome).field("hash", hash).finish_non_exhaustive()
    }
}

/// Loads programs in parallel, each distinct one once. An error begins with the label of the first that failed.
pub(crate) fn load_all(host: &Host, labelled: &[(String, Program)]) -> Result<Vec<Bot>> {
    let sandbox = host.sandbox()?;
    let scripts = labelled.iter().map(|(_, program)| program).filter(|program| program.kind == ProgramKind::Script);
    for runtime in scripts.map(Program::runtime).collect::<BTreeSet<_>>() {
        match runtime {
            Some(runtime) => host.prepare_runtime(runtime)?,
            None => sandbox.prepare_scripts().context("the script runtime")?,
        }
    }
    // A module script's errors show its file's name.
    let identity = |program: &Program| {
        let shown_name = program.runtime().and(program.file_name()).map(String::from);
        (program.digest(), program.extension(), program.runtime(), shown_name)
    };
    let mut seen = BTreeMap::new();
    let each = labelled.iter().enumerate();
    let firsts: Vec<usize> =
        each.map(|(position, (_, program))| *seen.entry(identity(program)).or_insert(position)).collect();
    let loaded: Vec<_> = sandbox.threads().install(|| {
        let each = labelled.par_iter().enumerate();
        each.map(|(position, (_, program))| (firsts[position] == position).then(|| sandbox.load(program))).collect()
    });

    let mut bots: Vec<Bot> = Vec::new();
    for (((label, _), loaded), first) in labelled.iter().zip(loaded).zip(firsts) {
        bots.push(loaded.unwrap_or_else(|| Ok(bots[first].clone())).context(label)?);
    }
    Ok(bots)
}
