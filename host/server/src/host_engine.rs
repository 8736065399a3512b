//! The ladder's engine: the `bout` library, with untrusted bots compiled and tried in a limited child process.

use std::{io, process::Command, sync::Arc};

use anyhow::{Result, ensure};
use bout::{Host, Plan, Trial};
use bout_core::{HostFailure, Lineup, Program, ProgramKind, Record, Referee};
use bout_league::Settings;
use bout_sandbox::{Bot, METER, SCRIPT_RUNTIME, Sandbox, Watch};
use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use crate::{Allowance, Engine, LOG_THREADS, LoadedBot, Logs, Opening, Pace, Records, confined::compile_confined};

pub struct HostEngine {
    host: Host,
    sandbox: Arc<Sandbox>,
    /// The limits for compiling an admitted bot again.
    compiling: Allowance,
    child: Box<ChildCommand>,
}

/// Makes the command for a child process. It is also told whether this process uses the instance pool, because the
/// child must compile with the same engine options.
type ChildCommand = dyn Fn(ChildTask<'_>, bool) -> io::Result<Command> + Send + Sync;

/// What a child process does with the program on its standard input.
pub enum ChildTask<'a> {
    /// Pass this text to [`try_candidate`], and answer as [`Engine::admission`] describes.
    Admit(&'a str),
    /// Print what `Sandbox::compile` gives.
    Compile,
}

/// What the child is told about the bot that it tries.
#[derive(Serialize, Deserialize)]
struct Candidate {
    name: String,
    /// Its ending says what kind of bot it is.
    file: String,
    settings: Settings,
}

impl HostEngine {
    /// `admission` limits the trial of one bot. What `child` prints for [`ChildTask::Compile`] is run as machine code.
    pub fn new(
        host: &Host,
        admission: Allowance,
        child: impl Fn(ChildTask<'_>, bool) -> io::Result<Command> + Send + Sync + 'static,
    ) -> Result<Self> {
        // Logs have their own threads, so that making one never delays the season's matches.
        let host = host.clone().with_jobs(host.jobs().saturating_add(LOG_THREADS));
        // Twice the time, since a bot that was only just admitted must compile on a busy machine too.
        let compiling = Allowance { seconds: 2 * admission.seconds, ..admission };
        Ok(Self { sandbox: host.sandbox()?.clone(), host, compiling, child: Box::new(child) })
    }

    /// The season that a plan asks for. Whatever it does not set is as in the ladder's last season.
    pub fn opening(&self, plan: Plan, records: &Records, with_house_bots: bool) -> Result<Opening> {
        let last = records.settings()?;
        let names_bots = plan.bot_count() > 0;
        let plan = match &last {
            Some(last) => plan.with_defaults_from(last)?,
            None => plan,
        };
        let field = self.host.load(&plan)?;
        let settings = field.settings().clone();
        let house = match last {
            _ if !with_house_bots => Vec::new(),
            Some(last) if !names_bots && last.game == settings.game => records.house_bots()?,
            _ => field.bots().map(|(name, program)| (name.into(), program.clone())).collect(),
        };
        Ok(Opening { settings, house })
    }

    /// Refuses a plan that no ladder can have. Call it before a ladder's folder is made.
    pub fn check_plan(plan: &Plan) -> Result<()> {
        ensure!(
            !plan.has_seed_or_exceptions(),
            "a ladder draws its own seed, and treats every bot alike; leave out --seed, --salt and --limit"
        );
        Ok(())
    }

    /// The engine for seasons with these settings.
    pub fn for_season(mut self, settings: &Settings) -> Arc<dyn Engine> {
        self.compiling.memory = self.compiling.memory.saturating_add(settings.limits.memory);
        Arc::new(self)
    }

    fn child(&self, task: ChildTask<'_>) -> io::Result<Command> {
        (self.child)(task, self.sandbox.is_pooled())
    }
}

/// The child's side of [`ChildTask::Admit`].
pub fn try_candidate(host: &Host, candidate: &str, bytes: Vec<u8>) -> bout::Result<Trial> {
    let Candidate { name, file, settings } = serde_json::from_str(candidate).map_err(anyhow::Error::from)?;
    host.trial(
        &Plan::new()
            .program(name, Program::of_file(&file, bytes))
            .seed(&settings.seed)
            .with_defaults_from(&settings)?,
    )
}

fn as_bots(bots: [&LoadedBot; 2]) -> [&Bot; 2] {
    bots.map(|bot| bot.downcast_ref().expect("the ladder plays only what `load` gave it"))
}

impl Engine for HostEngine {
    fn meter(&self) -> &str {
        METER
    }

    fn script_runtime(&self) -> &[u8] {
        SCRIPT_RUNTIME
    }

    fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>> {
        Ok(self.host.referee(settings)?)
    }

    fn threads(&self) -> &ThreadPool {
        self.sandbox.threads()
    }

    fn jobs(&self) -> usize {
        self.host.jobs().get() - LOG_THREADS
    }

    fn load(&self, program: &Program) -> Result<LoadedBot> {
        let compile = || compile_confined(self.child(ChildTask::Compile)?, program.bytes(), self.compiling);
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
        let (record, diagnostics) = self.sandbox.watch(referee, lineup, as_bots(bots), Watch { logs })?;
        Ok((record, if logs { diagnostics.map(|diagnostics| diagnostics.log) } else { Logs::default() }))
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
        self.admission_of(&Program::new(kind, []), name, settings)
    }

    fn admission_of(&self, program: &Program, name: &str, settings: &Settings) -> Result<Command> {
        // Compiling Python takes longer than a bot may, so the child must find it in the cache.
        if let Some(runtime) = program.runtime() {
            self.host.prepare_runtime(runtime)?;
            ensure!(
                self.sandbox.has_cached(runtime),
                "the {} runtime could not be kept in the cache; set BOUT_CACHE_DIR to a folder that can be written",
                runtime.title
            );
        }
        let file = format!("{name}.{}", program.extension());
        let candidate = serde_json::to_string(&Candidate { name: name.into(), file, settings: settings.clone() })?;
        Ok(self.child(ChildTask::Admit(&candidate))?)
    }

    fn warn(&self, message: &str) {
        self.host.observer().warning(message);
    }
}
