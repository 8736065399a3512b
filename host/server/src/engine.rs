//! What the ladder needs of the games and the sandbox.

use std::{any::Any, process::Command, sync::Arc, time::Instant};

use anyhow::Result;
use bout_core::{HostFailure, Lineup, LogEntry, Program, ProgramKind, Record, Referee, Seat};
use bout_league::Settings;
pub use bout_sandbox::Pace;
use rayon::ThreadPool;

/// A bot that is ready to play. Only the engine that loaded it looks inside.
pub type LoadedBot = Arc<dyn Any + Send + Sync>;

/// By seat.
pub type Logs = [Vec<LogEntry>; 2];

/// A log is made by playing its match again, so only so many are made at once.
pub const LOG_THREADS: usize = 2;

/// bout itself uses only [`HostEngine`](crate::HostEngine). The trait is part of the 1.0.0 API, and lets tests make the host fail.
pub trait Engine: Send + Sync {
    fn meter(&self) -> &str;

    fn script_runtime(&self) -> &[u8];

    fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>>;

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

    /// A process that reads a program from stdin, tries it, prints what `bout check --json` would, and exits as that
    /// does, or with [`OVER_MEMORY_STATUS`](crate::OVER_MEMORY_STATUS).
    fn admission(&self, kind: ProgramKind, name: &str, settings: &Settings) -> Result<Command>;

    /// As [`Self::admission`], for a program that may be a module script. It may take long, so call it where it can block.
    fn admission_of(&self, program: &Program, name: &str, settings: &Settings) -> Result<Command> {
        self.admission(program.kind, name, settings)
    }

    /// Tells the organiser of a failure that no request is waiting to hear of.
    fn warn(&self, message: &str);
}
