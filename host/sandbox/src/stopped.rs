//! Why a match has no record.

use std::convert::Infallible;

use bout_core::{GameFailure, HostFailure, MatchFailure};

#[derive(Debug)]
pub(crate) enum Stopped {
    /// A larger stack would let it go on.
    NativeStackFull,
    Host(HostFailure),
    Game(GameFailure),
    /// A record that was being repeated has no answer at this point.
    OffRecord(&'static str),
}

impl Stopped {
    /// The referee's failure, at a step that the caller adds.
    pub fn game(message: impl Into<String>) -> Self {
        Self::Game(GameFailure { step: None, message: message.into(), origin: None })
    }
}

impl From<HostFailure> for Stopped {
    fn from(failure: HostFailure) -> Self {
        Self::Host(failure)
    }
}

impl From<Infallible> for Stopped {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

impl From<Stopped> for MatchFailure {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::NativeStackFull => HostFailure("the host's own stack ran out before a bot's".into()).into(),
            Stopped::Host(failure) => failure.into(),
            Stopped::Game(failure) => failure.into(),
            Stopped::OffRecord(problem) => HostFailure(problem.into()).into(),
        }
    }
}
