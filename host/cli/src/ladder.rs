//! The games and the sandbox, as the ladder's server needs them.

use std::{env, path::Path, process::Command, sync::Arc};

use anyhow::Result;
use bout_core::{GameKind, HostFailure, Lineup, Program, ProgramKind, Record, Referee, parse_amount};
use bout_games::GAMES;
use bout_league::Settings;
use bout_sandbox::{Bot, EngineOptions, METER, SCRIPT_RUNTIME, Sandbox, Watch};
use bout_server::{Allowance, Engine, LOG_THREADS, LoadedBot, Logs, Pace, Records, compile_confined};
use clap::{Args, ValueEnum, value_parser};
use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use crate::{setup::GlobalArgs, terminal};

pub struct LadderEngine {
    global: GlobalArgs,
    sandbox: Arc<Sandbox>,
    compiling: Allowance,
}

/// The limits of the child process that compiles a stranger's bot.
#[derive(Args, Clone, Copy)]
#[command(about = None, long_about = None)]
pub struct AdmissionArgs {
    /// Processor time for compiling a bot and playing its trial matches
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=86_400), help_heading = "Server")]
    pub admission_seconds: u32,

    /// Memory for the same, besides the bot's own
    #[arg(long, value_name = "N", default_value = "2GiB", value_parser = parse_amount, help_heading = "Server")]
    pub admission_memory: u64,
}

/// What `bout admit` is told of the bot that it reads.
#[derive(Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub kind: ProgramKind,
    pub settings: Settings,
}

pub fn referee(settings: &Settings) -> Result<Arc<dyn Referee>> {
    Ok(GameKind::find(GAMES, &settings.game)?.referee(&settings.rules)?)
}

impl LadderEngine {
    /// With threads for logs too, so that making one never delays the season's matches.
    pub fn sandbox(global: &GlobalArgs) -> Result<Arc<Sandbox>> {
        let options = global.engine_options();
        Ok(Arc::new(Sandbox::new(&EngineOptions { jobs: options.jobs.saturating_add(LOG_THREADS), ..options })?))
    }

    /// `sandbox` comes from [`Self::sandbox`].
    pub fn new(global: &GlobalArgs, sandbox: Arc<Sandbox>, admission: AdmissionArgs, season: &Settings) -> Self {
        // Twice the time, since a bot that was admitted with little to spare must compile on a busy machine too.
        let seconds = 2 * admission.admission_seconds;
        let memory = admission.admission_memory.saturating_add(season.limits.memory);
        Self { global: global.clone(), sandbox, compiling: Allowance { seconds, memory } }
    }

    /// The child runs the engine as this process does, so that what it compiles can be run here.
    fn child(&self, subcommand: &str) -> Result<Command> {
        // This is still the running release after its file has been replaced.
        let own = Path::new("/proc/self/exe");
        let mut command = Command::new(if own.exists() { own.into() } else { env::current_exe()? });
        command.args([subcommand, "--jobs=1"]).args((!self.sandbox.is_pooled()).then_some("--engine=on-demand"));
        let backend = self.global.backend.iter().map(|backend| ("backend", backend.to_possible_value()));
        for (flag, value) in backend.chain(self.global.engine.iter().map(|it| ("engine", it.to_possible_value()))) {
            command.args(value.map(|value| format!("--{flag}={}", value.get_name())));
        }
        Ok(command)
    }
}

fn as_bots(bots: [&LoadedBot; 2]) -> [&Bot; 2] {
    bots.map(|bot| bot.downcast_ref().expect("the ladder plays only what `load` gave it"))
}

impl Engine for LadderEngine {
    fn meter(&self) -> &str {
        METER
    }

    fn script_runtime(&self) -> &[u8] {
        SCRIPT_RUNTIME
    }

    fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>> {
        referee(settings)
    }

    fn threads(&self) -> &ThreadPool {
        self.sandbox.threads()
    }

    fn jobs(&self) -> usize {
        self.threads().current_num_threads() - LOG_THREADS
    }

    fn load(&self, program: &Program) -> Result<LoadedBot> {
        let compile = || compile_confined(self.child("compile")?, program.bytes(), self.compiling);
        // SAFETY: the child is this program, and prints what `Sandbox::compile` gives it.
        #[expect(unsafe_code)]
        let bot = unsafe { self.sandbox.load_compiled_by(program, compile) }?;
        Ok(Arc::new(bot))
    }

    fn play(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        logs: bool,
    ) -> Result<(Record, Logs), HostFailure> {
        let (record, insights) = self.sandbox.watch(referee, lineup, as_bots(bots), Watch { logs })?;
        Ok((record, if logs { insights.map(|insight| insight.log) } else { Logs::default() }))
    }

    fn play_paced(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&LoadedBot; 2],
        pace: Pace<'_>,
    ) -> Result<Record, HostFailure> {
        self.sandbox.play_paced(referee, lineup, as_bots(bots), pace)
    }

    fn admission(&self, kind: ProgramKind, name: &str, settings: &Settings) -> Result<Command> {
        let candidate = Candidate { name: name.into(), kind, settings: settings.clone() };
        let mut command = self.child("admit")?;
        command.arg("--json").arg(serde_json::to_string(&candidate)?);
        Ok(command)
    }

    fn warn(&self, message: &str) {
        terminal::warn(message);
    }
}

/// A mistyped `--data` would otherwise start a second ladder unnoticed. Also says whether the ladder is new.
pub fn open_or_create(folder: &Path) -> Result<(Records, bool)> {
    let is_new = !Records::exist_in(folder);
    let records = Records::create(folder)?;
    if is_new {
        terminal::note(&format!("There was no ladder in {}, so a new one was made.", folder.display()));
    }
    Ok((records, is_new))
}
