//! What the ladder needs of the games and the sandbox.

use std::{any::Any, process::Command, sync::Arc};

use anyhow::Result;
use bout_core::{HostFailure, Lineup, LogEntry, Program, ProgramKind, Record, Referee};
use bout_league::Settings;
use rayon::ThreadPool;

/// A bot that is ready to play. Only the engine that loaded it looks inside.
pub type LoadedBot = Arc<dyn Any + Send + Sync>;

/// By seat.
pub type Logs = [Vec<LogEntry>; 2];

pub trait Engine: Send + Sync {
    fn meter(&self) -> &str;

    fn script_runtime(&self) -> &[u8];

    fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>>;

    /// The threads that matches are played on.
    fn threads(&self) -> &ThreadPool;

    /// Only ever given a program that was admitted.
    fn load(&self, program: &Program) -> Result<LoadedBot>;

    /// `bots` are in seat order. The logs are empty unless they are asked for.
    fn play(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        with_logs: bool,
    ) -> Result<(Record, Logs), HostFailure>;

    /// A process that reads a program from stdin, tries it, prints what `bout check --json` would, and exits as that does.
    fn admission(&self, kind: ProgramKind, name: &str, settings: &Settings) -> Result<Command>;

    /// Tells the organiser of a failure that no request is waiting to hear of.
    fn warn(&self, message: &str);
}
