//! `bout admit` and `bout compile`: the child processes in which a ladder handles a stranger's bot. Not for users.

use std::{
    io::{self, Read, Write},
    sync::Arc,
};

use anyhow::Result;
use bout_core::{Contestant, Program, ProgramKind};
use bout_league::{Entry, League};
use bout_sandbox::Sandbox;
use clap::Args;

use super::check::{is_refusal, refuse};
use crate::{
    exit::{self, Answer},
    field::Field,
    ladder::{self, Candidate},
    process,
    setup::GlobalArgs,
    terminal,
    trial::Trial,
};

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
        let Candidate { name, kind, settings } = serde_json::from_str(&self.candidate)?;
        let referee = ladder::referee(&settings)?;
        let try_out = |sandbox, program: Program| {
            let bot = Contestant { name, sha256: program.digest(), limits: settings.limits };
            let alone = League::new(settings, vec![Entry { bot, salt: String::new(), arrival: None }]);
            Trial::play(&Field::load(sandbox, referee, alone, vec![program])?)
        };
        confined(global, kind, try_out, |trial| terminal::print_json(&trial))
    }
}

impl Compile {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let compile = |sandbox: Arc<Sandbox>, program| Ok(sandbox.compile(&program)?);
        let print =
            |code: Vec<u8>| terminal::written(io::stdout().write_all(&code).and_then(|()| io::stdout().flush()));
        confined(global, ProgramKind::Component, compile, print)
    }
}

/// A sandbox that is set up asks the system for nothing but memory, so a host failure in `work` is a lack of that.
fn confined<T>(
    global: &GlobalArgs,
    kind: ProgramKind,
    work: impl FnOnce(Arc<Sandbox>, Program) -> Result<T>,
    print: impl FnOnce(T) -> Result<()>,
) -> Result<Answer> {
    // The broadcast waits until each thread has started.
    let sandbox = process::set_up_unconfined(|| global.sandbox().inspect(|it| drop(it.threads().broadcast(|_| ()))))?;
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    match work(sandbox, Program::new(kind, bytes)) {
        Ok(done) => print(done).map(|()| Answer::Done),
        Err(error) if is_refusal(&error) => refuse(global, &error.root_cause().to_string()),
        Err(error) if exit::is_host_failure(&error) => Ok(Answer::OverMemory),
        Err(error) => Err(error),
    }
}
