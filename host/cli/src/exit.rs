//! From how a command ended to what is printed last, and the exit status.

use std::{
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
};

use bout::ErrorKind;

use crate::terminal;

const ANSWER_IS_NO: u8 = 1;
pub const BAD_INPUT: u8 = 2;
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
        Ok(Ok(Answer::No)) => ANSWER_IS_NO,
        Ok(Ok(Answer::OverMemory)) => bout_server::OVER_MEMORY_STATUS,
        Ok(Err(error)) => {
            let error = bout::Error::from(error);
            terminal::error(&error.to_string());
            match error.kind() {
                ErrorKind::Mismatch => ANSWER_IS_NO,
                ErrorKind::Host => HOST_FAILED,
                _ => BAD_INPUT,
            }
        }
        // The panic has printed its own message.
        Err(_) => HOST_FAILED,
    })
}
