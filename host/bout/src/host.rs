//! The library's entry point: the sandbox, its threads and the observer.

use std::{
    env,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bout_core::{Program, ProgramKind, Referee, Runtime};
use bout_league::Settings;
use bout_runner::Progress;
use bout_sandbox::{Backend, DEFAULT_LOG_BYTES, EngineOptions, Sandbox, Speedups};

use crate::{
    error::{Context, Error, Result},
    house,
    observer::{Observer, Task},
};

/// Loads bots, and plays and checks their matches. None of its settings changes a result.
///
/// The sandbox and its threads are started when they are first needed, and clones share them. So make one host, and keep it.
#[derive(Clone)]
pub struct Host {
    engine: EngineOptions,
    speedups: Speedups,
    sandbox: Arc<OnceLock<Arc<Sandbox>>>,
    observer: Arc<dyn Observer>,
    pub(crate) log_bytes: usize,
}

impl Host {
    /// A host with one thread for each processor, and no observer.
    ///
    /// It keeps compiled bots in the folder that `BOUT_CACHE_DIR` names, or else in the user's cache folder.
    pub fn new() -> Self {
        let chosen = env::var_os("BOUT_CACHE_DIR").filter(|folder| !folder.is_empty());
        let cache = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("bout")));
        let engine = EngineOptions { cache, ..EngineOptions::default() };
        Self {
            engine,
            speedups: Speedups::default(),
            sandbox: Arc::default(),
            observer: Arc::new(()),
            log_bytes: DEFAULT_LOG_BYTES,
        }
    }

    /// Plays this many matches at the same time. Each thread reserves about 100 MB of address space for its stack.
    pub fn with_jobs(self, jobs: NonZeroUsize) -> Self {
        self.with_engine(|engine| engine.jobs = jobs)
    }

    /// Chooses wasmtime's compiler, which is the default, or its much slower interpreter.
    pub fn with_backend(self, backend: Backend) -> Self {
        self.with_engine(|engine| engine.backend = backend)
    }

    /// Keeps compiled bots in this folder. With `None`, a bot is compiled each time that it is loaded.
    ///
    /// The files there are run as machine code, so nobody else may be able to write them.
    pub fn with_cache(self, folder: Option<PathBuf>) -> Self {
        self.with_engine(|engine| engine.cache = folder)
    }

    /// Keeps so many bytes of each bot's log in a match, and 16 times as many of its drawings. The default is 256 KiB.
    ///
    /// One step may take a thirty-second of each.
    pub fn with_log_limit(self, log_bytes: usize) -> Self {
        Self { log_bytes, ..self }
    }

    /// Sends progress and warnings to `observer`, and lets it cancel work.
    pub fn with_observer(self, observer: impl Observer + 'static) -> Self {
        Self { observer: Arc::new(observer), ..self }
    }

    /// How many matches it plays at the same time.
    pub fn jobs(&self) -> NonZeroUsize {
        self.engine.jobs
    }

    /// The observer that it reports to.
    pub fn observer(&self) -> &dyn Observer {
        &*self.observer
    }

    /// Internal: for the command's `--engine` switches.
    #[doc(hidden)]
    pub fn with_engine(mut self, change: impl FnOnce(&mut EngineOptions)) -> Self {
        change(&mut self.engine);
        Self { sandbox: Arc::default(), ..self }
    }

    /// Internal: for the command's `--engine` switches.
    #[doc(hidden)]
    pub fn with_speedups(mut self, change: impl FnOnce(&mut Speedups)) -> Self {
        change(&mut self.speedups);
        Self { sandbox: Arc::default(), ..self }
    }

    /// Internal: for the ladder, which has untrusted bots compiled by another process.
    #[doc(hidden)]
    pub fn sandbox(&self) -> Result<&Arc<Sandbox>> {
        if let Some(sandbox) = self.sandbox.get() {
            return Ok(sandbox);
        }
        let sandbox = Sandbox::new(&self.engine)?.with_speedups(self.speedups);
        Ok(self.sandbox.get_or_init(|| Arc::new(sandbox)))
    }

    /// Internal: for the ladder. The referee for a season's game and rules.
    #[doc(hidden)]
    pub fn referee(&self, settings: &Settings) -> Result<Arc<dyn Referee>> {
        house::referee(settings)
    }

    /// Compiles a runtime now, unless the cache has it. Otherwise that happens when a script first needs it.
    pub fn prepare_runtime(&self, runtime: &Runtime) -> Result<()> {
        let sandbox = self.sandbox()?;
        let prepare = || sandbox.prepare_runtime(runtime).context(format!("the {} runtime", runtime.title));
        if sandbox.has_compiled(runtime) {
            return prepare();
        }
        self.observer().note(&format!("Compiling the {} runtime. Later runs find it in the cache.", runtime.title));
        self.task_of_unknown_length("Compiling", prepare)
    }

    /// Tells a JavaScript module from a classic script.
    pub(crate) fn identify(&self, program: Program) -> Result<Program> {
        if program.kind == ProgramKind::Component {
            return Ok(program);
        }
        Ok(self.sandbox()?.identify(program)?)
    }

    pub(crate) fn task_of_unknown_length<T>(&self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.task(name, |progress| {
            progress.begin(0);
            work()
        })
    }

    pub(crate) fn engine(&self) -> &EngineOptions {
        &self.engine
    }

    /// Runs work that plays matches, so that the observer sees its progress under `name` and can cancel it.
    pub(crate) fn task<T, E: Into<Error>>(
        &self,
        name: &str,
        work: impl FnOnce(&dyn Progress) -> Result<T, E>,
    ) -> Result<T> {
        Task::run(self.observer(), name, work)
    }
}

impl Default for Host {
    fn default() -> Self {
        Self::new()
    }
}
