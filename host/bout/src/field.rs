//! Bots that are loaded and ready to play, and playing one match with them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::Path,
    sync::Arc,
};

use bout_core::{
    Digest, LogEntry, MatchFailure, MatchRecord, MatchReplay, Program, ProgramKind, Rulebook, Seating, short_bytes,
    text,
};
use bout_league::{Layout, League, MatchSlot, Settings};
use bout_report::ShownMatch;
use bout_runner::MatchPlayer;
use bout_sandbox::{Bot, Played, Sandbox, Watch};
use rayon::{ThreadPool, prelude::*};
use serde_json::Value;

use crate::{
    error::{Context, Error, Result},
    game::Game,
    host::Host,
    house, repeating,
};

/// A bot that is larger may take seconds to compile.
const LARGE_BYTES: usize = 4 << 20;

/// A plan's bots, compiled, with its game, rules and limits. [`Host::load`] makes one.
///
/// Clones share the compiled bots.
#[derive(Clone)]
pub struct Field {
    pub(crate) host: Host,
    pub(crate) sandbox: Arc<Sandbox>,
    pub(crate) game: Game,
    pub(crate) rulebook: Arc<dyn Rulebook>,
    pub(crate) league: League,
    /// `programs`, `bots` and `arguments` are in the order of the league's entries.
    pub(crate) programs: Vec<Program>,
    pub(crate) bots: Vec<Bot>,
    /// How a command line names each bot.
    pub(crate) arguments: Vec<String>,
    /// The entries that the plan named, in the plan's order.
    pub(crate) given: Vec<usize>,
}

/// A finished match.
#[derive(Clone)]
#[non_exhaustive]
pub struct PlayedMatch {
    /// Its commands, fuel, outcome and hashes.
    pub replay: MatchReplay,
    /// For each seat, what the bot wrote and how it faulted. No hash covers this.
    pub logs: Vec<Vec<LogEntry>>,
    /// What a custom game's referee wrote.
    pub referee_log: Vec<LogEntry>,
}

impl Field {
    /// The game, the rules, the seed and the limits.
    pub fn settings(&self) -> &Settings {
        &self.league.settings
    }

    /// The seats and the schedule.
    pub fn layout(&self) -> &Layout {
        self.league.layout()
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Each bot's name and bytes, sorted by name.
    pub fn bots(&self) -> impl ExactSizeIterator<Item = (&str, &Program)> {
        self.league.entries().iter().map(|entry| entry.bot.name.as_str()).zip(&self.programs)
    }

    /// `programs` are in the order of the league's entries.
    pub(crate) fn load(
        host: &Host,
        game: Game,
        rulebook: Arc<dyn Rulebook>,
        league: League,
        programs: Vec<Program>,
    ) -> Result<Self> {
        let sandbox = host.sandbox()?.clone();
        let labels = league.entries().iter().map(|entry| format!("the bot {:?}", entry.bot.name));
        let labelled: Vec<_> = labels.zip(programs.iter().cloned()).collect();
        let bots = load_all(host, &labelled)?;
        for ((label, _), bot) in labelled.iter().zip(&bots) {
            bot.check_rulebook(&*rulebook).context(label)?;
        }
        let league = league.with_runtimes(|entry, _| programs[entry].runtime());
        let arguments = league.entries().iter().map(|entry| entry.bot.name.clone()).collect();
        Ok(Self { host: host.clone(), sandbox, game, rulebook, league, programs, bots, arguments, given: Vec::new() })
    }

    /// The position of a bot among the league's entries.
    pub(crate) fn entry_named(&self, name: &str) -> Result<usize> {
        let unknown = || Error::input(text::unknown("bot", name, self.bots().map(|(name, _)| name)));
        self.league.position(name).ok_or_else(unknown)
    }

    /// The same field, whose bots are named by their files in a league's folder.
    pub(crate) fn stored_in(self, folder: &Path) -> Self {
        let path = |program| bout_store::program_path(folder, program).display().to_string();
        Self { arguments: self.programs.iter().map(path).collect(), ..self }
    }

    /// Whether the game can say which commands are legal.
    pub fn lists_legal(&self) -> Result<bool> {
        let legal = || self.host.legal_command(&self.game, &self.settings().rules, self.layout().seats);
        Ok(!self.game.is_custom() || legal()?.is_some())
    }

    /// Refuses a field that has no schedule.
    pub(crate) fn check_schedule(&self) -> Result<()> {
        self.league.check().map_err(Error::input)
    }

    /// Plays a match of the league, and notes what each bot did beyond its record.
    pub(crate) fn watch(&self, slot: &MatchSlot, watch: Watch) -> Result<Played, MatchFailure> {
        let seated: Vec<_> = slot.seated().collect();
        self.watch_seeded(self.league.match_seed(slot), &seated, watch, || self.league.timetable().index(slot))
    }

    /// A league stores no logs, so this plays the match again. None if it does not play as `stored` says.
    pub(crate) fn with_logs(&self, slot: &MatchSlot, stored: &MatchReplay) -> Result<Option<PlayedMatch>> {
        match self.watch(slot, Watch { logs: true }) {
            Ok(played) if played.record == stored.record => {
                Ok(Some(PlayedMatch::new(stored.rulebook.clone(), stored.seating(), played)))
            }
            Ok(_) | Err(MatchFailure::Game(_)) => Ok(None),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Plays these entries, in seat order, on any seed.
    pub(crate) fn play_seeded(&self, seed: Digest, seated: &[usize]) -> Result<MatchRecord, MatchFailure> {
        Ok(self.watch_seeded(seed, seated, Watch::default(), || None)?.record)
    }

    /// `number` gives the match's in the league, for a failure of the game.
    pub(crate) fn watch_seeded(
        &self,
        seed: Digest,
        seated: &[usize],
        watch: Watch,
        number: impl FnOnce() -> Option<u64>,
    ) -> Result<Played, MatchFailure> {
        let bots: Vec<_> = seated.iter().map(|&entry| &self.bots[entry]).collect();
        let seating = self.seating(seed, seated);
        self.sandbox.play_match(&*self.rulebook, &seating, &bots, watch, None).map_err(|mut failure| {
            if let MatchFailure::Game(failure) = &mut failure {
                let arguments = seated.iter().map(|&entry| self.arguments[entry].as_str());
                failure.origin =
                    Some(repeating::origin(&self.game, self.rulebook.rules(), &seating, arguments, number()));
            }
            failure
        })
    }

    pub(crate) fn seating(&self, seed: Digest, seated: &[usize]) -> Seating<'_> {
        let bots = seated.iter().map(|&entry| &self.league.entries()[entry].bot).collect();
        Seating { seed, bots, meter: self.league.meter_of(seated) }
    }
}

impl MatchPlayer for Field {
    fn threads(&self) -> &ThreadPool {
        self.sandbox.threads()
    }

    fn play(&self, slot: &MatchSlot) -> Result<MatchRecord, MatchFailure> {
        Ok(self.watch(slot, Watch::default())?.record)
    }
}

impl PlayedMatch {
    pub(crate) fn new(rulebook: Arc<dyn Rulebook>, seating: Seating<'_>, played: Played) -> Self {
        Self {
            replay: MatchReplay::new(rulebook, seating, played.record),
            logs: played.seats.into_iter().map(|diagnostics| diagnostics.log).collect(),
            referee_log: played.referee.log,
        }
    }

    /// The name of the bot that is alone in first place, if one is.
    pub fn winner(&self) -> Option<&str> {
        self.replay.record.outcome.winner.map(|seat| self.replay.bots[seat].name.as_str())
    }

    /// A page that works offline, and shows the match with its logs and drawings.
    pub fn page(&self) -> Result<String> {
        let replay = &self.replay;
        let view = replay.rulebook.view(&replay.seating(), &replay.record)?;
        Ok(ShownMatch { replay, logs: Some(&self.logs), view: view.as_ref() }.page(None, None))
    }

    /// The replay's JSON, with the logs under the key `logs`.
    pub fn json_with_logs(&self) -> Value {
        let mut json = self.replay.json();
        json["logs"] = serde_json::json!(self.logs);
        json
    }
}

/// A match with empty logs.
impl From<MatchReplay> for PlayedMatch {
    fn from(replay: MatchReplay) -> Self {
        Self { logs: vec![Vec::new(); replay.bots.len()], referee_log: Vec::new(), replay }
    }
}

impl fmt::Debug for PlayedMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MatchRecord { outcome, hash, .. } = &self.replay.record;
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
    let house_bots = labelled.iter().filter(|(_, program)| house::with_bytes(program.bytes()).is_some());
    house_bots.for_each(|(_, program)| sandbox.trust(program));
    // A module script's errors show its file's name.
    let identity = |program: &Program| {
        let shown_name = program.runtime().and(program.file_name()).map(String::from);
        (program.digest(), program.extension(), program.runtime(), shown_name)
    };
    let mut seen = BTreeMap::new();
    let each = labelled.iter().enumerate();
    let firsts: Vec<usize> =
        each.map(|(position, (_, program))| *seen.entry(identity(program)).or_insert(position)).collect();
    let load = || -> Vec<_> {
        let each = labelled.par_iter().enumerate();
        each.map(|(position, (_, program))| (firsts[position] == position).then(|| sandbox.load(program))).collect()
    };
    let is_slow = |program: &Program| program.bytes().len() > LARGE_BYTES && sandbox.must_compile(program);
    let large = labelled.iter().filter(|(_, program)| is_slow(program));
    let loaded = match large.max_by_key(|(_, program)| program.bytes().len()) {
        Some((label, program)) => {
            let size = short_bytes(program.bytes().len() as u64);
            host.observer().note(&format!("Compiling {label} ({size}). Later runs find it in the cache."));
            host.task_of_unknown_length("Compiling", || Ok(sandbox.threads().install(load)))?
        }
        None => sandbox.threads().install(load),
    };

    let mut bots: Vec<Bot> = Vec::new();
    for (((label, _), loaded), first) in labelled.iter().zip(loaded).zip(firsts) {
        bots.push(loaded.unwrap_or_else(|| Ok(bots[first].clone())).context(label)?.with_log_limit(host.log_bytes));
    }
    Ok(bots)
}
