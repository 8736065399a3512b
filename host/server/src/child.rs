//! What the server tells the child process that tries a stranger's bot, and what that process does with it.

use std::{
    env, io,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, Mutex},
};

use anyhow::{Result, ensure};
use bout::{
    Game, Host, Observer, Plan,
    practice::{Exercise, Practice},
};
use bout_core::{Program, ProgramKind, Runtime, ScriptLanguage};
use bout_league::{Layout, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{SeasonSetup, locked};

/// What a child process does with the program on its standard input.
pub enum ChildTask<'a> {
    /// Pass this text to [`try_candidate`], and answer as [`Engine::admission`](crate::Engine::admission) describes.
    Admit(&'a str),
    /// Print what `Sandbox::compile` gives.
    Compile,
}

/// It is also told whether this process uses the instance pool, because the child must compile with the same engine options.
type ChildCommand = dyn Fn(ChildTask<'_>, bool) -> io::Result<Command> + Send + Sync;

/// Makes the commands for child processes.
#[derive(Clone)]
pub(crate) struct Children {
    pub host: Host,
    pub command: Arc<ChildCommand>,
}

/// What the child is told about the bot that it tries.
#[derive(Serialize, Deserialize)]
struct Candidate {
    name: String,
    /// Its ending says what kind of bot it is.
    file: String,
    settings: Settings,
    layout: Layout,
    /// The length of a custom game's file, which comes before the bot.
    game_bytes: Option<usize>,
    /// None for the trial of an entry.
    exercise: Option<Exercise>,
}

impl Children {
    pub fn command(&self, task: ChildTask<'_>) -> Result<Command> {
        Ok((self.command)(task, self.host.sandbox()?.is_pooled())?)
    }

    /// It may first have to compile the program's runtime, so call it where it can block.
    pub fn trying(
        &self,
        program: &Program,
        name: &str,
        setup: &SeasonSetup,
        exercise: Option<Exercise>,
    ) -> Result<Command> {
        // Compiling Python takes longer than a bot may, so the child must find it in the cache. Only the child parses a
        // script, so any other one may be a module.
        let module = (program.kind == ProgramKind::Script).then(|| Runtime::latest(ScriptLanguage::JavaScript));
        let may_be_module = setup.game_file.is_some() || exercise.is_some();
        if let Some(runtime) = program.runtime().or(module.filter(|_| may_be_module)) {
            let sandbox = self.host.sandbox()?;
            self.host.prepare_runtime(runtime)?;
            ensure!(
                sandbox.has_cached(runtime),
                "the {} runtime could not be kept in the cache; set BOUT_CACHE_DIR to a folder that can be written",
                runtime.title
            );
        }
        let candidate = serde_json::to_string(&Candidate {
            name: name.into(),
            file: format!("{name}.{}", program.extension()),
            settings: setup.settings.clone(),
            layout: setup.layout,
            game_bytes: setup.game_file.as_ref().map(|file| file.len()),
            exercise,
        })?;
        self.command(ChildTask::Admit(&candidate))
    }
}

/// The child's side of [`ChildTask::Admit`]. `input` is all of its standard input.
pub fn try_candidate(host: &Host, candidate: &str, mut input: Vec<u8>) -> bout::Result<Value> {
    let Candidate { name, file, settings, layout, game_bytes, exercise } =
        serde_json::from_str(candidate).map_err(anyhow::Error::from)?;
    let game_file = game_bytes.map(|length| input.drain(..length.min(input.len())).collect());
    let setup = SeasonSetup { settings, layout, game_file };
    let (game, program) = (game_of(host, &setup)?, Program::of_file(&file, input));
    let Some(exercise) = exercise else {
        let plan = Plan::new().program(name, program).seed(&setup.settings.seed);
        return Ok(json!(host.trial_within_limits(&plan.with_defaults_from(&setup.settings, &layout, game))?));
    };
    let warnings = Warnings::default();
    let practice = host.clone().with_observer(warnings.clone()).practice(game, &setup.settings, &layout)?;
    let mut answer = practice.run(program, &exercise)?;
    answer["warnings"] = json!(*locked(&warnings.0));
    Ok(answer)
}

pub(crate) fn game_of(host: &Host, setup: &SeasonSetup) -> bout::Result<Game> {
    match &setup.game_file {
        Some(file) => host.game_from_file(file),
        None => host.game(&setup.settings.game),
    }
}

/// Keeps those that are about the draft.
#[derive(Clone, Default)]
struct Warnings(Arc<Mutex<Vec<String>>>);

impl Observer for Warnings {
    fn warning(&self, message: &str) {
        locked(&self.0).extend(message.strip_prefix(&Practice::warning_prefix()).map(String::from));
    }
}

/// The path of the program that is running.
pub fn own_program() -> io::Result<PathBuf> {
    // This one is still the running release after its file has been replaced.
    let own = Path::new("/proc/self/exe");
    if cfg!(target_os = "linux") && own.exists() { Ok(own.into()) } else { env::current_exe() }
}
