//! All that the host keeps for one running instance of a bot.

use std::sync::Arc;

use bout_core::{Limits, Params};
use wasmtime::{Engine, Func, Memory, ResourceLimiter, Result, Store};
use wasmtime_wasi::{WasiCtxView, WasiView};

use crate::{
    log::Log,
    meter::{self, Meter, Metered},
    param_reads::ParamReads,
    prices,
    script_files::Script,
    tracing::{Tracer, marks::Mark},
    wasi::{Wasi, WasiGuest},
};

pub(crate) struct Guest {
    pub limits: Limits,
    pub params: Params,
    pub param_reads: Option<Arc<ParamReads>>,
    pub meter: Meter,
    /// None when nobody will read it. Writing costs the same fuel either way.
    pub log: Option<Box<Log>>,
    pub wasi: Wasi,
    /// Only on the direct path.
    pub linear: Linear,
    pub script: Option<Arc<Script>>,
    /// Whether it called `budget` or `fuel-left`, so that its play may depend on its limits.
    pub read_limits: bool,
    /// Only while a marked twin is profiled.
    pub tracer: Option<Box<Tracer>>,
}

/// Where a running instance's values are passed. Validation ensures that it has the parts that its types need.
#[derive(Default)]
pub(crate) struct Linear {
    pub memory: Option<Memory>,
    pub realloc: Option<Func>,
    /// While it allocates or frees for the host, it may call no import.
    pub is_confined: bool,
}

impl Guest {
    /// A store for one instance. Any trap poisons a store, so none is shared, and none outlives a fault.
    pub fn store(engine: &Engine, limits: Limits, seed: u64, script: Option<Arc<Script>>) -> Store<Self> {
        let guest = Self {
            limits,
            params: Params::default(),
            param_reads: None,
            meter: Meter::new(limits.memory),
            log: None,
            wasi: Wasi::new(seed),
            linear: Linear::default(),
            script,
            read_limits: false,
            tracer: None,
        };
        let mut store = Store::new(engine, guest);
        store.limiter(|guest| &mut guest.meter);
        // Far above our own limits on a call, so that the size of the host's types never decides.
        store.set_hostcall_fuel(16 * prices::LARGEST_TRANSFER);
        store.set_max_component_handles(prices::MOST_HANDLES);
        store
    }

    /// Lends a tracer to a store, which must be that of a marked bot.
    pub fn attach_tracer(store: &mut Store<Self>, tracer: Box<Tracer>) {
        store.data_mut().tracer = Some(tracer);
        store.limiter(|guest| guest);
        store.call_hook(|mut store, event| {
            let spent = meter::spent(&store)?;
            if let Some(tracer) = store.data_mut().active_tracer() {
                tracer.cross(event, spent);
            }
            Ok(())
        });
    }

    /// The tracer, if the running call is one that it follows.
    #[inline]
    fn active_tracer(&mut self) -> Option<&mut Tracer> {
        self.tracer.as_deref_mut().filter(|tracer| tracer.is_tracing())
    }
}

impl Metered for Guest {
    #[inline]
    fn meter(&self) -> &Meter {
        &self.meter
    }

    #[inline]
    fn meter_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl WasiGuest for Guest {
    fn wasi(&self) -> &Wasi {
        &self.wasi
    }

    fn wasi_mut(&mut self) -> &mut Wasi {
        &mut self.wasi
    }

    fn log(&mut self) -> &mut Option<Box<Log>> {
        &mut self.log
    }
}

impl WasiView for Guest {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        unreachable!("a bot reached wasmtime-wasi's own implementation, which is neither priced nor virtual")
    }
}

/// The limiter of a traced store. It hands the marks to the tracer, and leaves all real growth to the meter.
impl ResourceLimiter for Guest {
    fn memory_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        let mark = Mark::of_growth(desired, maximum).filter(|_| desired > 0);
        if let Some(tracer) = self.active_tracer() {
            tracer.memory_growing(mark);
        }
        if mark.is_some() { Ok(false) } else { self.meter.memory_growing(current, desired, maximum) }
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        self.meter.memory_grow_failed(error)
    }

    fn table_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        self.meter.table_growing(current, desired, maximum)
    }

    fn table_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        self.meter.table_grow_failed(error)
    }
}
