//! What the ladder needs of the games and the sandbox.

use std::{
    any::Any,
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use bout_core::{
    BuiltIn, HostFailure, Lineup, LogEntry, MatchFailure, MatchRecord, Program, ProgramKind, Record, Referee, Rulebook,
    RulebookKind, Seat, Seating,
};
use bout_league::{Layout, Settings};
pub use bout_sandbox::SeatPace;
use rayon::ThreadPool;

use crate::Playground;

/// All that a season is played with, but its bots.
#[derive(Clone)]
pub struct SeasonSetup {
    pub settings: Settings,
    pub layout: Layout,
    /// A custom game's whole file, with its README and its house bots.
    pub game_file: Option<Arc<[u8]>>,
}

/// A season's game, ready to play under the season's rules.
pub struct SeasonGame {
    pub rulebook: Arc<dyn Rulebook>,
    pub title: String,
    /// The rules in Markdown, with the season's values.
    pub readme: Option<String>,
    /// The part of a custom game that its digest covers, which the season's league keeps.
    pub program: Option<Program>,
}

/// A bot that is ready to play. Only the engine that loaded it looks inside.
pub type LoadedBot = Arc<dyn Any + Send + Sync>;

/// By seat.
pub type SeatLogs = Vec<Vec<LogEntry>>;

/// [`SeatLogs`] for two seats.
pub type Logs = [Vec<LogEntry>; 2];

/// [`SeatPace`] for two seats.
pub type Pace<'a> = &'a (dyn Fn(Seat, Duration) -> Result<(), HostFailure> + Sync);

/// A log or a custom game's pictures are made by playing the match again, so only so many are made at once.
pub const LOG_THREADS: usize = 2;

/// bout itself uses only [`HostEngine`](crate::HostEngine). The trait is part of the 1.0.0 API, and lets tests make the host fail.
///
/// The ladder calls the methods for any game. By default those call the ones for a built-in game.
pub trait Engine: Send + Sync {
    fn meter(&self) -> &str;

    fn script_runtime(&self) -> &[u8];

    fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>>;

    fn game(&self, setup: &SeasonSetup) -> Result<SeasonGame> {
        ensure!(setup.game_file.is_none(), NO_CUSTOM_GAMES);
        let rulebook = Arc::new(BuiltIn(self.referee(&setup.settings)?));
        Ok(SeasonGame { rulebook, title: setup.settings.game.clone(), readme: None, program: None })
    }

    /// The threads that matches are played on.
    fn threads(&self) -> &ThreadPool;

    /// How many of the season's matches are played at once. With [`LOG_THREADS`] threads more, logs never delay them.
    fn jobs(&self) -> usize {
        self.threads().current_num_threads()
    }

    /// Only ever given a program that was admitted. It is still a stranger's, and may take long to compile.
    fn load(&self, program: &Program) -> Result<LoadedBot>;

    /// `bots` are in seat order. The logs are empty unless they are asked for.
    fn play(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        with_logs: bool,
    ) -> Result<(Record, Logs), HostFailure>;

    /// As [`Self::play`] without logs. By default each seat is taken to use half the time, and no match is abandoned.
    fn play_paced(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        pace: Pace<'_>,
    ) -> Result<Record, HostFailure> {
        let began = Instant::now();
        let (record, _) = self.play(referee, lineup, bots, false)?;
        let half = began.elapsed() / 2;
        for seat in Seat::BOTH {
            let _ = pace(seat, half);
        }
        Ok(record)
    }

    /// `bots` are in seat order. `pace` hears of each seat's time, and may abandon the match.
    fn play_match(
        &self,
        rulebook: &dyn Rulebook,
        seating: &Seating<'_>,
        bots: &[&LoadedBot],
        pace: SeatPace<'_>,
    ) -> Result<MatchRecord, MatchFailure> {
        let (referee, lineup, bots) = as_duel(rulebook, seating, bots)?;
        Ok((&self.play_paced(referee, lineup, bots, &|seat, time| pace(seat.index(), time))?).into())
    }

    /// As [`Self::play_match`], with what the bots logged. What a referee logs is never part of it.
    fn play_logged(
        &self,
        rulebook: &dyn Rulebook,
        seating: &Seating<'_>,
        bots: &[&LoadedBot],
    ) -> Result<(MatchRecord, SeatLogs), MatchFailure> {
        let (referee, lineup, bots) = as_duel(rulebook, seating, bots)?;
        let (record, logs) = self.play(referee, lineup, bots, true)?;
        Ok(((&record).into(), logs.into()))
    }

    /// A process that reads a program from stdin, tries it, prints what `bout check --json` would, and exits as that
    /// does, or with [`OVER_MEMORY_STATUS`](crate::OVER_MEMORY_STATUS).
    fn admission(&self, kind: ProgramKind, name: &str, settings: &Settings) -> Result<Command>;

    /// As [`Self::admission`], for any program and any game. A custom game's file comes before the program on stdin.
    /// It may take long, so call it where it can block.
    fn admission_of(&self, program: &Program, name: &str, setup: &SeasonSetup) -> Result<Command> {
        self.admission(program.kind, name, &setup.settings)
    }

    /// What visitors practise with. It must not contain the season's seed.
    fn playground(&self, _setup: &SeasonSetup) -> Result<Playground> {
        bail!("this engine has no playground")
    }

    /// Tells the organiser of a failure that no request is waiting to hear of.
    fn warn(&self, message: &str);
}

const NO_CUSTOM_GAMES: &str = "this engine plays only the built-in games";

fn as_duel<'a>(
    rulebook: &'a dyn Rulebook,
    seating: &'a Seating<'_>,
    bots: &[&'a LoadedBot],
) -> Result<(&'a dyn Referee, Lineup<'a>, [&'a LoadedBot; 2]), HostFailure> {
    match (rulebook.kind(), seating.lineup(), bots) {
        (RulebookKind::BuiltIn(referee), Some(lineup), &[first, second]) => Ok((referee, lineup, [first, second])),
        _ => Err(HostFailure(NO_CUSTOM_GAMES.into())),
    }
}
