//! Why a match has no result. Neither kind is a bot's loss.

use std::fmt;

use crate::HostFailure;

/// A custom game's referee crashed, ran out of fuel or broke its contract.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct GameFailure {
    /// The step that was being played, from 0. None before the first.
    pub step: Option<u32>,
    /// The referee's message, and then its file and line if they are known.
    pub message: String,
    /// The match and a command that repeats it, once a caller has added them.
    pub origin: Option<String>,
}

impl fmt::Display for GameFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step) => write!(f, "the game failed in step {step}: {}", self.message)?,
            None => write!(f, "the game failed before its first step: {}", self.message)?,
        }
        self.origin.iter().try_for_each(|origin| write!(f, "\n{origin}"))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum MatchFailure {
    #[error(transparent)]
    Host(#[from] HostFailure),
    #[error(transparent)]
    Game(#[from] GameFailure),
}

impl MatchFailure {
    /// For the 1.0.0 API, whose games can't fail.
    pub fn into_host(self) -> HostFailure {
        HostFailure(self.to_string())
    }
}
