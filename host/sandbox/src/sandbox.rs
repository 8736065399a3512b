//! The sandbox's face: load a bot, play a match.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, OnceLock},
};

use bout_core::{Digest, HostFailure, Lineup, Program, ProgramKind, Record, Referee};
use rayon::{ThreadPool, ThreadPoolBuilder};
use wasmtime::{
    Engine, OutOfMemory,
    component::{Component, Linker},
};

use crate::{
    Bot, EngineOptions, Insight, LoadError, SCRIPT_RUNTIME, Watch,
    admission::{self, Facts, Origin, Refusal},
    bot::Linked,
    cache::Cache,
    games::{self, Binding, WithBinding},
    guest::Guest,
    imports,
    player::Sandboxed,
    script, shortcut,
};

pub struct Sandbox {
    engine: Engine,
    linker: Linker<Guest>,
    cache: Option<Cache>,
    /// Guest code runs only here: these threads have the stack for it, and the pool has room for as many matches.
    threads: ThreadPool,
    script_runtime: OnceLock<Arc<Linked>>,
}

impl Sandbox {
    pub fn new(options: &EngineOptions) -> Result<Self, HostFailure> {
        let threads = ThreadPoolBuilder::new().num_threads(options.jobs.get()).stack_size(options.thread_stack());
        let threads = threads.thread_name(|number| format!("bout-{number}")).build().map_err(|error| {
            HostFailure(format!("the system could not start {} threads ({error}); try fewer --jobs", options.jobs))
        })?;
        let failure = |error| HostFailure(format!("wasmtime could not be set up: {error:#}"));
        let engine = options.engine().map_err(failure)?;
        let linker = imports::linker(&engine).map_err(failure)?;
        let cache = options.cache.clone().map(|folder| Cache::new(folder, &engine));
        Ok(Self { engine, linker, cache, threads, script_runtime: OnceLock::new() })
    }

    /// Work that is spread over these threads plays its matches in place.
    pub fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    /// Admits and compiles a bot, or finds it in the cache.
    pub fn load(&self, program: &Program) -> Result<Bot, LoadError> {
        self.threads.install(|| match program.kind {
            ProgramKind::Component => {
                let linked = self.link(program.bytes(), program.digest(), Origin::Author)?;
                Ok(Bot { games: linked.facts.games.clone(), linked, script: None })
            }
            ProgramKind::Script => {
                let source = script::source(program.bytes())?;
                let linked = self.script_runtime()?;
                Ok(Bot { games: vec![script::inspect(&linked, &source)?], linked, script: Some(source) })
            }
        })
    }

    /// For the benchmark of what the stack counter costs: a trusted component, compiled without it.
    #[doc(hidden)]
    pub fn load_uncounted(&self, program: &Program) -> Result<Bot, LoadError> {
        let facts = Facts { start_functions: 0, ..admission::admit(program.bytes(), Origin::Author)?.facts };
        let wasm = shortcut::add(program.bytes()).map_err(|error| Refusal(error.to_string()))?;
        let component = Component::from_binary(&self.engine, &wasm).map_err(|error| Refusal(error.to_string()))?;
        Ok(Bot {
            games: facts.games.clone(),
            linked: Arc::new(Linked::new(&self.linker, &component, facts)?),
            script: None,
        })
    }

    /// Compiles the script runtime now, so that scripts that are loaded side by side don't each do it.
    pub fn prepare_scripts(&self) -> Result<(), LoadError> {
        self.threads.install(|| self.script_runtime().map(drop))
    }

    /// `bots` are in seat order.
    pub fn play(&self, referee: &dyn Referee, lineup: Lineup<'_>, bots: [&Bot; 2]) -> Result<Record, HostFailure> {
        let work = Match { referee, lineup, bots, watch: Watch::default() };
        self.run(work).map(|(record, _)| record)
    }

    /// The same match as [`play`](Self::play) gives, with what was seen of each bot.
    pub fn watch(
        &self,
        referee: &dyn Referee,
        lineup: Lineup<'_>,
        bots: [&Bot; 2],
        watch: Watch,
    ) -> Result<(Record, [Insight; 2]), HostFailure> {
        let (record, mut insights) = self.run(Match { referee, lineup, bots, watch })?;
        if insights.iter().any(|insight| !insight.log.is_empty()) {
            let places = referee.places(lineup.seed, &record.steps);
            for entry in insights.iter_mut().flat_map(|insight| &mut insight.log) {
                entry.at.clone_from(&places[entry.step as usize]);
            }
        }
        Ok((record, insights))
    }

    fn run(&self, work: Match<'_>) -> Result<(Record, [Insight; 2]), HostFailure> {
        let game = work.referee.game();
        let played = self.threads.install(|| games::with_binding(game, work));
        played.unwrap_or_else(|| Err(HostFailure(format!("the sandbox has no bindings for {game}"))))
    }

    /// Not `get_or_init`: compiling waits on the thread pool, and may take up another script's load meanwhile.
    fn script_runtime(&self) -> Result<Arc<Linked>, LoadError> {
        if let Some(runtime) = self.script_runtime.get() {
            return Ok(runtime.clone());
        }
        let runtime = self.link(SCRIPT_RUNTIME, Digest::of(SCRIPT_RUNTIME), Origin::ScriptRuntime)?;
        Ok(self.script_runtime.get_or_init(|| runtime).clone())
    }

    fn link(&self, bytes: &[u8], digest: Digest, origin: Origin) -> Result<Arc<Linked>, LoadError> {
        let (component, facts) = match self.cache.as_ref().and_then(|cache| cache.read(&self.engine, digest, origin)) {
            Some(cached) => cached,
            None => {
                let (component, facts) = self.compile(bytes, origin)?;
                if let Some(cache) = &self.cache {
                    // A cache that can't be written costs time, and nothing else.
                    let _ = cache.write(digest, origin, &component, &facts);
                }
                (component, facts)
            }
        };
        Ok(Arc::new(Linked::new(&self.linker, &component, facts)?))
    }

    fn compile(&self, bytes: &[u8], origin: Origin) -> Result<(Component, Facts), LoadError> {
        let admitted = admission::admit(bytes, origin)?;
        // What takes no shortcut is invalid, and the compiler says why in better words.
        let wasm = shortcut::add(&admitted.wasm).unwrap_or(admitted.wasm);
        let compile = || Component::from_binary(&self.engine, &wasm);
        let cause = match panic::catch_unwind(AssertUnwindSafe(compile)) {
            Ok(Ok(component)) => return Ok((component, admitted.facts)),
            Ok(Err(error)) if is_the_systems(&error) => {
                return Err(HostFailure(format!("the system failed while compiling a bot: {error:#}")).into());
            }
            Ok(Err(error)) => format!("{error:#}"),
            Err(_) => "the compiler gave up".to_owned(),
        };
        Err(Refusal(format!("it does not compile ({cause}); build it with `bout build`")).into())
    }
}

fn is_the_systems(error: &wasmtime::Error) -> bool {
    // The system's refusals come as several types, which all print their number so.
    error.is::<OutOfMemory>() || error.root_cause().to_string().contains("(os error ")
}

struct Match<'a> {
    referee: &'a dyn Referee,
    lineup: Lineup<'a>,
    bots: [&'a Bot; 2],
    watch: Watch,
}

impl WithBinding for Match<'_> {
    type Output = Result<(Record, [Insight; 2]), HostFailure>;

    fn run<G: Binding>(self) -> Self::Output {
        let referee = self.referee.of::<G>().expect("a referee has the type of the game that it names");
        let mut players =
            [0, 1].map(|seat| Sandboxed::<G>::new(self.bots[seat], self.lineup.bots[seat].limits, self.watch));
        let record = bout_core::play(referee, self.lineup, players.each_mut())?;
        Ok((record, players.map(Sandboxed::finish)))
    }
}
