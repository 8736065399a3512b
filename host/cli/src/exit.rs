//! From how a command ended to what is printed last, and the exit status.

use std::{
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
};

use bout_core::HostFailure;
use bout_runner::RunError;
use bout_sandbox::LoadError;
use bout_store::StoreError;

use crate::terminal;

const BAD_INPUT: u8 = 2;
pub const HOST_FAILED: u8 = 3;

/// How a command that ran to its end answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Done,
    /// `verify` found a difference, or `check` refused a bot.
    No,
    /// A ladder's child process was refused the memory that a bot needs.
    OverMemory,
}

pub fn status(command: impl FnOnce() -> anyhow::Result<Answer>) -> ExitCode {
    ExitCode::from(match panic::catch_unwind(AssertUnwindSafe(command)) {
        Ok(Ok(Answer::Done)) => 0,
        Ok(Ok(Answer::No)) => 1,
        Ok(Ok(Answer::OverMemory)) => bout_server::OVER_MEMORY_STATUS,
        Ok(Err(error)) => {
            terminal::error(&format!("{error:#}"));
            if is_host_failure(&error) { HOST_FAILED } else { BAD_INPUT }
        }
        // The panic has printed its own message.
        Err(_) => HOST_FAILED,
    })
}

/// Every other error is the user's to fix.
pub fn is_host_failure(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        cause.is::<HostFailure>()
            || bout_server::is_host_failure(cause)
            || matches!(cause.downcast_ref(), Some(StoreError::Host(_)))
            || matches!(cause.downcast_ref(), Some(LoadError::Host(_)))
            || matches!(cause.downcast_ref(), Some(RunError::Host(_) | RunError::Store(StoreError::Host(_))))
    })
}
