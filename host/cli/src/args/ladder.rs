//! What the ladder's commands share: the limits of admission, and the child process that they apply to.

use std::{path::Path, process::Command};

use anyhow::Result;
use bout::parse;
use bout_server::{Allowance, ChildTask, HostEngine, Records};
use clap::{Args, value_parser};

use super::GlobalArgs;
use crate::terminal;

/// The limits of the child process that compiles an untrusted bot.
#[derive(Args, Clone, Copy)]
#[command(about = None, long_about = None)]
pub struct AdmissionArgs {
    /// Processor time for compiling a bot and playing its trial matches
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=86_400), help_heading = "Server")]
    pub admission_seconds: u32,

    /// Memory for compiling and trying a bot, in addition to the bot's own
    #[arg(long, value_name = "N", default_value = "2GiB", value_parser = parse::amount, help_heading = "Server")]
    pub admission_memory: u64,
}

impl AdmissionArgs {
    /// The ladder's engine, whose child process is this program's `admit` or `compile` command.
    pub fn engine(self, global: &GlobalArgs) -> Result<HostEngine> {
        let engine_flags: Vec<_> = global.engine_flags().collect();
        let allowance = Allowance { seconds: self.admission_seconds, memory: self.admission_memory };
        HostEngine::new(&global.host(), allowance, move |task, is_pooled| {
            let mut command = Command::new(bout_server::own_program()?);
            match task {
                ChildTask::Admit(candidate) => command.args(["admit", "--json", candidate]),
                ChildTask::Compile => command.arg("compile"),
            };
            command.arg("--jobs=1").args((!is_pooled).then_some("--engine=on-demand")).args(&engine_flags);
            Ok(command)
        })
    }
}

/// Says so if it makes a new ladder, since a mistyped `--data` would otherwise go unnoticed. Also gives whether it did.
pub fn open_or_create_ladder(folder: &Path) -> Result<(Records, bool)> {
    let is_new = !Records::exist_in(folder);
    let records = Records::create(folder)?;
    if is_new {
        terminal::note(&format!("There was no ladder in {}, so a new one was made.", folder.display()));
    }
    Ok((records, is_new))
}
