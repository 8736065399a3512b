//! `bout admit` and `bout compile`: the child processes in which a ladder handles an untrusted bot. Not for users.

use std::io::{self, Read, Write};

use anyhow::Result;
use bout::{ErrorKind, Host, Program, ProgramKind};
use clap::Args;
use serde_json::json;

use super::check::refuse;
use crate::{args::GlobalArgs, exit::Answer, process, terminal};

#[derive(Args)]
#[command(hide = true, about = "Try the bot on stdin for a ladder")]
pub struct Admit {
    /// JSON from the server
    candidate: String,
}

#[derive(Args)]
#[command(hide = true, about = "Compile the component on stdin for a ladder")]
pub struct Compile;

impl Admit {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let try_out = |host: &Host, bytes| bout_server::try_candidate(host, &self.candidate, bytes);
        confined(global, try_out, |trial| terminal::print_json(&trial))
    }
}

impl Compile {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let compile = |host: &Host, bytes| Ok(host.sandbox()?.compile(&Program::new(ProgramKind::Component, bytes))?);
        let print =
            |code: Vec<u8>| terminal::written(io::stdout().write_all(&code).and_then(|()| io::stdout().flush()));
        confined(global, compile, print)
    }
}

/// A sandbox that is set up asks the system only for memory, so a host failure in `work` means too little memory.
fn confined<T>(
    global: &GlobalArgs,
    work: impl FnOnce(&Host, Vec<u8>) -> bout::Result<T>,
    print: impl FnOnce(T) -> Result<()>,
) -> Result<Answer> {
    let host = global.host();
    // The broadcast waits until each thread has started.
    process::set_up_unconfined(|| host.sandbox().map(|sandbox| sandbox.threads().broadcast(|_| ())))?;
    bout_server::start_watchdog()?;
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    match work(&host, bytes) {
        Ok(done) => print(done).map(|()| Answer::Done),
        Err(error) if error.kind() == ErrorKind::Refused => refuse(global, error.cause()),
        Err(error) if error.kind() == ErrorKind::Game => {
            terminal::print_json(&json!({ "game_failure": error.to_string() })).map(|()| Answer::No)
        }
        Err(error) if error.kind() == ErrorKind::Host => Ok(Answer::OverMemory),
        Err(error) => Err(error.into()),
    }
}
