//! The sandbox: its engine, its threads, and room for a match.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, OnceLock},
};

use bout_core::{Digest, HostFailure, MatchFailure};
use rayon::{ThreadPool, ThreadPoolBuilder};
use wasmtime::component::Linker;

use crate::{
    Bot, EngineOptions, Speedups,
    cache::Cache,
    deep_stack,
    engine::{POOLED_SEATS, Runtime},
    guest::Guest,
    imports,
    linked::Linked,
    prices,
    stopped::Stopped,
    unpooled::Unpooled,
};

pub struct Sandbox {
    runtime: Runtime,
    pub(crate) linker: Linker<Guest>,
    pub(crate) speedups: Speedups,
    pub(crate) trusted: Mutex<BTreeSet<Digest>>,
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
            speedups: Speedups::default(),
            trusted: Mutex::default(),
            cache,
            threads,
            script_runtime: OnceLock::new(),
            module_runtimes,
            unpooled: OnceLock::new(),
        })
    }

    pub fn with_speedups(self, speedups: Speedups) -> Self {
        Self { speedups, ..self }
    }

    /// False if [`EngineOptions::pool`] is off, or the system had no room for the pool. Compiled code depends on it.
    pub fn is_pooled(&self) -> bool {
        self.runtime.engine.pooling_allocator_metrics().is_some()
    }

    /// Work that is spread over these threads plays its matches in place.
    pub fn threads(&self) -> &ThreadPool {
        &self.threads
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
}

/// `make` runs without holding the cell, because compiling waits on the thread pool and may pick up another load there.
pub(crate) fn get_or_try_init<T, E>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = make()?;
    Ok(cell.get_or_init(|| value))
}
