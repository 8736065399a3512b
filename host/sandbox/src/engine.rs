//! wasmtime's settings. Each one says which guarantee needs it; none may change a result.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc};

use wasmtime::{
    Config, Enabled, Engine, InstanceAllocationStrategy, MemoryCreator, OperatorCost, OptLevel,
    PoolingAllocationConfig, WasmBacktraceDetails, WasmFeatures,
};

use crate::{
    admission::{ENGINE_FEATURES, MAX_FRAME_BYTES, caps},
    prices,
};

/// Native stack for guest code, which is address space only until a recursion touches it. Compilers' output takes about
/// 16 bytes for a unit of [`prices::STACK`]. A match that needs more than this gets it from `deep_stack.rs`.
const WASM_STACK: usize = 96 * prices::STACK as usize;

/// The pool has room for a match of so many seats, with a referee and its copy, on each thread. Larger ones play outside it.
pub(crate) const POOLED_SEATS: usize = 4;

#[derive(Clone, Debug)]
pub struct EngineOptions {
    /// Matches played at once.
    pub jobs: NonZeroUsize,
    pub backend: Backend,
    /// Where compiled bots are kept; none to compile each time.
    pub cache: Option<PathBuf>,
    /// Optimises strangers' code too. Off, because Cranelift's optimiser moves work that was paid for once into the
    /// loop that uses its result, which lets a bot take any time for its fuel.
    pub optimise: bool,
    /// The rest are on unless someone wants to see that results do not depend on them.
    pub copy_on_write: bool,
    pub pool: bool,
    pub avx: bool,
    /// Off, traps are explicit checks, for emulators that mishandle signals.
    pub signals: bool,
}

/// Both are on unless someone wants to see that results do not depend on them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Speedups {
    /// Calls a bot's core modules directly where its shape allows that.
    pub direct_calls: bool,
    /// Optimises the script runtimes, and what [`Sandbox::trust`](crate::Sandbox::trust) was given.
    pub optimise_trusted: bool,
}

impl Default for Speedups {
    fn default() -> Self {
        Self { direct_calls: true, optimise_trusted: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    #[default]
    Native,
    /// wasmtime's interpreter.
    Pulley,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self {
            jobs: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            backend: Backend::Native,
            cache: None,
            optimise: false,
            copy_on_write: true,
            // Windows can map no memory image, and would commit the whole of the pool's tables at once.
            pool: !cfg!(windows),
            avx: true,
            signals: true,
        }
    }
}

/// An engine, and what it takes to make another that runs the same compiled code.
pub(crate) struct Runtime {
    pub engine: Engine,
    /// Bytes of native stack for guest code.
    pub wasm_stack: usize,
    host_stack: usize,
    /// Without the pool.
    config: Config,
}

impl Runtime {
    pub fn with_wasm_stack(&self, wasm_stack: usize) -> wasmtime::Result<Self> {
        let mut config = self.config.clone();
        config.max_wasm_stack(wasm_stack).async_stack_size(wasm_stack);
        Ok(Self { engine: Engine::new(&config)?, wasm_stack, host_stack: self.host_stack, config })
    }

    /// An engine that only compiles, with the optimiser. This runtime's engine runs its code.
    pub fn optimiser(&self) -> wasmtime::Result<Engine> {
        Engine::new(self.config.clone().cranelift_opt_level(OptLevel::Speed))
    }

    /// An engine whose memories the host makes. They are plain allocations, so every access is checked.
    pub fn with_memories(self, memories: Arc<dyn MemoryCreator>) -> wasmtime::Result<Self> {
        let mut config = self.config;
        config.with_host_memory(memories).memory_init_cow(false);
        config.memory_reservation(0).memory_guard_size(0).guard_before_linear_memory(false);
        Ok(Self { engine: Engine::new(&config)?, config, ..self })
    }

    /// A thread with less stack than guest code may take would abort the process.
    pub fn thread_stack(&self) -> usize {
        self.wasm_stack.saturating_add(self.host_stack)
    }
}

impl EngineOptions {
    pub fn engine(&self) -> wasmtime::Result<Engine> {
        Ok(self.runtime(prices::instructions())?.engine)
    }

    pub(crate) fn runtime(&self, prices: OperatorCost) -> wasmtime::Result<Runtime> {
        let mut config = self.config()?;
        config.consume_fuel(true).operator_cost(prices);
        let runtime =
            |engine, config| Runtime { engine, wasm_stack: WASM_STACK, host_stack: self.host_stack(), config };
        if self.pool {
            config.memory_reservation(4 << 30);
            let pooling = InstanceAllocationStrategy::Pooling(self.pooling());
            // The pool reserves gigabytes of address space for each memory, which `ulimit -v` may forbid.
            if let Ok(engine) = Engine::new(config.clone().allocation_strategy(pooling)) {
                return Ok(runtime(engine, config));
            }
        }
        // Most memories stay small. The others move once, while that is cheap, to room for the default limit.
        config.memory_reservation(4 << 20).memory_reservation_for_growth(64 << 20).memory_guard_size(64 << 10);
        Ok(runtime(Engine::new(&config)?, config))
    }

    /// Of the sandbox's own threads.
    pub(crate) fn thread_stack(&self) -> usize {
        WASM_STACK + self.host_stack()
    }

    /// Room below the guest's limit. Without signals, a function checks that limit only after it has set up its frame.
    fn host_stack(&self) -> usize {
        (8 << 20) + if self.signals { 0 } else { MAX_FRAME_BYTES as usize }
    }

    fn config(&self) -> wasmtime::Result<Config> {
        let mut config = Config::new();
        // A list of what is allowed, so that no default and no other crate's feature adds to it.
        config.wasm_features(WasmFeatures::all(), false).wasm_features(ENGINE_FEATURES, true);
        // The sign and payload of a NaN are otherwise the processor's.
        config.cranelift_nan_canonicalization(true);
        config.max_wasm_stack(WASM_STACK).async_stack_size(WASM_STACK);
        // Enough for an author to see where a fault came from. Names come from the name section alone.
        config.wasm_backtrace_max_frames(NonZeroUsize::new(32)).wasm_backtrace_details(WasmBacktraceDetails::Disable);
        // Neither is used, and both make compiled bots larger and slower to load.
        config.generate_address_map(false);
        if !cfg!(windows) {
            config.native_unwind_info(false);
        }

        config.cranelift_opt_level(if self.optimise { OptLevel::Speed } else { OptLevel::None });
        config.memory_init_cow(self.copy_on_write);
        if !self.signals {
            config.signals_based_traps(false);
        }
        if self.backend == Backend::Pulley {
            config.target("pulley64")?;
        } else if !self.avx && cfg!(target_arch = "x86_64") {
            for extension in ["avx", "avx2", "fma", "avx512f", "avx512vl", "avx512dq", "avx512vbmi", "avx512bitalg"] {
                // SAFETY: turning an extension off only narrows the instructions that are emitted.
                #[expect(unsafe_code)]
                unsafe {
                    config.cranelift_flag_set(&format!("has_{extension}"), "false");
                }
            }
        }
        Ok(config)
    }

    /// Above every cap of admission, so that a full pool can never fail a bot by thread count.
    fn pooling(&self) -> PoolingAllocationConfig {
        let bots = ((POOLED_SEATS + 2) * self.jobs.get()) as u32;
        let (instances, memories, tables) =
            (caps::INSTANCES.most as u32 + 1, caps::MEMORIES.most as u32, caps::TABLES.most as u32);
        let mut pool = PoolingAllocationConfig::new();
        pool.total_component_instances(bots).total_stacks(0);
        pool.total_core_instances(bots * instances).max_core_instances_per_component(instances);
        pool.total_memories(bots * memories).max_memories_per_component(memories).max_memories_per_module(memories);
        pool.total_tables(bots * tables).max_tables_per_component(tables).max_tables_per_module(tables);
        pool.max_memory_size(4 << 30).table_elements(caps::TABLE_ELEMENTS.most as usize);
        pool.max_core_instance_size(1 << 30).max_component_instance_size(1 << 30);
        // Copying back the few pages that a match dirtied is much cheaper than faulting them in again, and unlike
        // unmapping it does not interrupt the other threads.
        let finds_dirty_pages = PoolingAllocationConfig::is_pagemap_scan_available();
        pool.pagemap_scan(Enabled::Auto).table_keep_resident(64 << 10);
        pool.linear_memory_keep_resident(if finds_dirty_pages { 8 << 20 } else { 512 << 10 });
        pool
    }
}
