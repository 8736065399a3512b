//! Whatever sits in a seat: a sandboxed bot, a test's script or a recording.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Fuel, Game, text};

/// The match loop keeps the bank and decides restarts; a player only answers.
pub trait Player<G: Game> {
    /// Starts afresh, forgetting everything. `seed` is the one inside `setup`.
    fn start(&mut self, setup: &G::Setup, seed: u64, allowance: Fuel) -> Result<Reply<()>, HostFailure>;

    fn observe(&mut self, observation: &G::Observation, allowance: Fuel) -> Result<Reply<G::Command>, HostFailure>;
}

/// An answer with the fuel that it took, or the bot's fault.
pub type Reply<T> = Result<(T, Fuel), Fault>;

/// A bot's own failure. It is part of the replay, and no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    OutOfFuel,
    Crash,
    StackOverflow,
    BadAnswer,
}

impl Fault {
    pub const ALL: [Self; 4] = [Self::OutOfFuel, Self::Crash, Self::StackOverflow, Self::BadAnswer];

    pub fn name(self) -> &'static str {
        ["out-of-fuel", "crash", "stack-overflow", "bad-answer"][self as usize]
    }

    /// Its number in `meter_hash`, where 0 is no fault.
    pub fn code(self) -> u8 {
        self as u8 + 1
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The host's own failure. It stops the match and is never a bot's loss.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct HostFailure(pub String);

/// What a bot wrote during one step, and how it failed. For its author; never hashed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    /// The step, from 0. What a start wrote belongs to the step that it was started for.
    pub step: u32,
    /// The same for people: "tick 17".
    pub at: String,
    pub text: String,
    pub fault: Option<FaultReport>,
}

/// Begins a line of a log that is a shape, for the viewer to draw. The rest of the line is the shape's JSON.
pub const DRAWING_PREFIX: &str = "bout:draw ";

impl LogEntry {
    /// The same entry, with one line that counts its shapes in place of their own lines.
    pub fn without_drawings(&self) -> Self {
        let (shapes, mut lines): (Vec<_>, Vec<_>) =
            self.text.lines().partition(|line| line.starts_with(DRAWING_PREFIX));
        let count = format!("[drew {}]", text::counted(shapes.len() as u64, "shape", "shapes"));
        lines.push(&count);
        let text = if shapes.is_empty() { self.text.clone() } else { lines.join("\n") };
        Self { step: self.step, at: self.at.clone(), text, fault: self.fault.clone() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaultReport {
    pub kind: Fault,
    pub message: String,
    /// Function names, innermost first.
    pub backtrace: Vec<String>,
}
