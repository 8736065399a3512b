//! All that the host keeps for one running instance of a bot.

use std::sync::Arc;

use bout_core::Limits;
use wasmtime::{Engine, Store};

use crate::{log::Log, meter::Meter, prices, profile::Tracer, wasi::Wasi};

pub(crate) struct Guest {
    pub limits: Limits,
    pub meter: Meter,
    /// None when nobody will read it. Writing costs the same fuel either way.
    pub log: Option<Box<Log>>,
    pub wasi: Wasi,
    pub script: Option<Arc<str>>,
    /// Whether it called `budget` or `fuel-left`, so that its play may depend on its limits.
    pub read_limits: bool,
    /// Only while a marked twin is profiled.
    pub tracer: Option<Box<Tracer>>,
}

impl Guest {
    /// A store for one instance. Any trap poisons a store, so none is shared, and none outlives a fault.
    pub fn store(engine: &Engine, limits: Limits, seed: u64, script: Option<Arc<str>>) -> Store<Self> {
        let meter = Meter::new(limits.memory);
        let guest = Self { limits, meter, log: None, wasi: Wasi::new(seed), script, read_limits: false, tracer: None };
        let mut store = Store::new(engine, guest);
        store.limiter(|guest| &mut guest.meter);
        // Far above our own limits on a call, so that the size of the host's types never decides.
        store.set_hostcall_fuel(16 * prices::LARGEST_TRANSFER);
        store.set_max_component_handles(prices::MOST_HANDLES);
        store
    }
}
