//! The sandbox's entry points: load a bot, play a match.

use std::{
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, OnceLock},
};

use bout_core::{Digest, HostFailure, MatchFailure, Program, ProgramKind};
use rayon::{ThreadPool, ThreadPoolBuilder};
use wasmtime::component::{Component, Linker};

use crate::{
    Bot, EngineOptions, LoadError,
    admission::{self, Facts, Origin, Refusal},
    bot::{Linked, RANDOM_BOT},
    cache::{Cache, Compiled},
    deep_stack,
    engine::{POOLED_SEATS, Runtime},
    faults,
    guest::Guest,
    imports, prices, shortcut,
    stopped::Stopped,
    unpooled::Unpooled,
};

pub struct Sandbox {
    runtime: Runtime,
    linker: Linker<Guest>,
    pub(crate) cache: Cache,
    /// Guest code runs only here: these threads have the stack for it, and the pool has room for as many matches.
    threads: ThreadPool,
    pub(crate) script_runtime: OnceLock<Arc<Linked>>,
    pub(crate) module_runtimes: BTreeMap<Digest, OnceLock<Arc<Linked>>>,
    unpooled: OnceLock<Unpooled>,
}

impl Sandbox {
    pub fn new(options: &EngineOptions) -> Result<Self, HostFailure> {
        let threads = ThreadPoolBuilder::new().num_threads(options.jobs.get()).stack_size(options.thread_stack());
        let threads = threads.thread_name(|number| format!("bout-{number}")).build().map_err(|error| {
            HostFailure(format!("the system could not start {} threads ({error}); try fewer --jobs", options.jobs))
        })?;
        let failure = |error| HostFailure(format!("wasmtime could not be set up: {error:#}"));
        let runtime = options.runtime(prices::instructions()).map_err(failure)?;
        let linker = imports::linker(&runtime.engine).map_err(failure)?;
        let cache = Cache::new(options.cache.clone(), &runtime.engine);
        let module_runtimes =
            bout_core::Runtime::SHIPPED.iter().map(|runtime| (runtime.digest, OnceLock::new())).collect();
        Ok(Self {
            runtime,
            linker,
            cache,
            threads,
            script_runtime: OnceLock::new(),
            module_runtimes,
            unpooled: OnceLock::new(),
        })
    }

    /// False if [`EngineOptions::pool`] is off, or the system had no room for the pool. Compiled code depends on it.
    pub fn is_pooled(&self) -> bool {
        self.runtime.engine.pooling_allocator_metrics().is_some()
    }

    /// Work that is spread over these threads plays its matches in place.
    pub fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    /// Admits and compiles a bot, or finds it in the cache.
    pub fn load(&self, program: &Program) -> Result<Bot, LoadError> {
        self.threads.install(|| match program.kind {
            ProgramKind::Component if program.bytes() == RANDOM_BOT => {
                let linked = self.link(self.admit_and_compile(RANDOM_BOT, Origin::ScriptRuntime)?)?;
                Ok(Bot { is_random: true, ..linked.into() })
            }
            ProgramKind::Component => {
                let compiled = self.cached(program.bytes(), program.digest(), Origin::Author)?;
                Ok(self.link(compiled)?.into())
            }
            ProgramKind::Script => self.load_script(program),
        })
    }

    /// Whether this is a component that the cache does not have.
    pub fn must_compile(&self, program: &Program) -> bool {
        program.kind == ProgramKind::Component && !self.cache.has(self.cache.key(program.digest(), Origin::Author))
    }

    /// A component's machine code, for [`Self::load_compiled_by`] in a sandbox with the same options.
    pub fn compile(&self, program: &Program) -> Result<Vec<u8>, LoadError> {
        let compiled = self.threads.install(|| self.cached(program.bytes(), program.digest(), Origin::Author))?;
        let encoded = compiled.encode(self.cache.key(program.digest(), Origin::Author));
        Ok(encoded.map_err(|error| HostFailure(format!("a compiled bot could not be written out: {error:#}")))?)
    }

    /// As [`Self::load`], but a component that is not in the cache is compiled by `compile`, and never in this process.
    ///
    /// # Safety
    ///
    /// What `compile` gives is run as machine code, so it must come from [`Self::compile`].
    #[expect(unsafe_code)]
    pub unsafe fn load_compiled_by<E: From<LoadError>>(
        &self,
        program: &Program,
        compile: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Bot, E> {
        if program.kind == ProgramKind::Script || program.bytes() == RANDOM_BOT {
            return Ok(self.load(program)?);
        }
        let (engine, key) = (&self.runtime.engine, self.cache.key(program.digest(), Origin::Author));
        let compiled = self.cache.get_or_compile(engine, key, || {
            let failure = || LoadError::from(HostFailure("a compiled bot could not be loaded".into()));
            Ok::<_, E>(unsafe { Compiled::decode(engine, key, &compile()?) }.ok_or_else(failure)?)
        })?;
        Ok(self.link(compiled)?.into())
    }

    /// For the benchmark of what the stack counter costs: a trusted component, compiled without it.
    #[doc(hidden)]
    pub fn load_uncounted(&self, program: &Program) -> Result<Bot, LoadError> {
        let facts = Facts { start_functions: 0, ..admission::admit(program.bytes(), Origin::Author)?.facts };
        let wasm = shortcut::add(program.bytes()).map_err(|error| Refusal(error.to_string()))?;
        let component = Component::from_binary(&self.runtime.engine, &wasm);
        let component = component.map_err(|error| Refusal(error.to_string()))?;
        Ok(self.link(Compiled { component, facts })?.into())
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// The same bot outside the pool, which has room only for the matches that are running on the threads.
    pub(crate) fn outside_pool(&self, bot: &Bot) -> Result<Bot, HostFailure> {
        if !self.is_pooled() {
            return Ok(bot.clone());
        }
        let copy = || {
            get_or_try_init(&self.unpooled, || Unpooled::new(&self.runtime, self.runtime.wasm_stack))?.copy(&bot.linked)
        };
        let linked = get_or_try_init(&bot.linked.unpooled, copy)
            .map_err(|error| HostFailure(format!("a bot could not be prepared for this match ({error:#})")))?;
        Ok(Bot { linked: linked.clone(), ..bot.clone() })
    }

    /// Runs `play` on the sandbox's threads, with these bots and this referee or with copies that have more room.
    pub(crate) fn with_room<T: Send>(
        &self,
        bots: &[&Bot],
        referee: Option<&Bot>,
        play: impl Fn(&[&Bot], Option<&Bot>) -> Result<T, Stopped> + Sync,
    ) -> Result<T, MatchFailure> {
        let all = bots.iter().copied().chain(referee);
        let copies: Vec<Bot>;
        let all: Vec<&Bot> = match bots.len() <= POOLED_SEATS {
            true => all.collect(),
            false => {
                copies = all.map(|bot| self.outside_pool(bot)).collect::<Result<_, _>>()?;
                copies.iter().collect()
            }
        };
        let play = |all: &[&Bot]| play(&all[..bots.len()], all.get(bots.len()).copied());
        self.threads.install(|| deep_stack::play(&self.runtime, &all, play))
    }

    pub(crate) fn link(&self, Compiled { component, facts }: Compiled) -> Result<Arc<Linked>, LoadError> {
        Ok(Arc::new(Linked::new(&self.linker, &component, facts)?))
    }

    pub(crate) fn cached(&self, bytes: &[u8], digest: Digest, origin: Origin) -> Result<Compiled, LoadError> {
        let key = self.cache.key(digest, origin);
        self.cache.get_or_compile(&self.runtime.engine, key, || self.admit_and_compile(bytes, origin))
    }

    pub(crate) fn admit_and_compile(&self, bytes: &[u8], origin: Origin) -> Result<Compiled, LoadError> {
        let admitted = admission::admit(bytes, origin)?;
        // What takes no shortcut is invalid, and the compiler says why in better words.
        let wasm = shortcut::add(&admitted.wasm).unwrap_or(admitted.wasm);
        let compile = || Component::from_binary(&self.runtime.engine, &wasm);
        let cause = match panic::catch_unwind(AssertUnwindSafe(compile)) {
            Ok(Ok(component)) => return Ok(Compiled { component, facts: admitted.facts }),
            Ok(Err(error)) if faults::is_from_system(&error) => {
                return Err(HostFailure(format!("the system failed while compiling a bot: {error:#}")).into());
            }
            Ok(Err(error)) => format!("{error:#}"),
            Err(_) => "the compiler gave up".to_owned(),
        };
        Err(Refusal(format!("it does not compile ({cause}); build it with `bout build`")).into())
    }
}

/// `make` runs without holding the cell, because compiling waits on the thread pool and may pick up another load there.
pub(crate) fn get_or_try_init<T, E>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = make()?;
    Ok(cell.get_or_init(|| value))
}
