//! A virtual WASI 0.2, in which everything follows from the bot's seed and from what the bot did.
//!
//! wasmtime-wasi defines the whole interface with its types. Every function that a bot can reach is then replaced,
//! because each must be priced and none may touch a real clock, timer or socket. What is left of wasmtime-wasi takes a
//! file, a socket or an error, and no bot is ever given one.

mod clocks;
mod nothing;
mod random;
mod streams;

use bout_core::{Preimage, seed::Draws};
use wasmtime::{
    Result, StoreContextMut,
    component::{ComponentNamedList, Lift, Linker, LinkerInstance, Lower, ResourceType},
};
use wasmtime_wasi::WasiView;

use crate::{
    log::Log,
    meter::{self, Metered},
};

/// The data of a store whose instance may import WASI.
pub(crate) trait WasiGuest: Metered + WasiView {
    fn wasi(&self) -> &Wasi;

    fn wasi_mut(&mut self) -> &mut Wasi;

    /// Where its standard output and error go. None if nobody will read them.
    fn log(&mut self) -> &mut Option<Box<Log>>;
}

/// The version that wasmtime-wasi defines. A guest of any other 0.2.x is linked to it.
const VERSION: &str = "0.2.12";

/// Holds nothing on the heap until a bot uses WASI.
pub(crate) struct Wasi {
    seed: u64,
    draws: Option<Box<Draws>>,
    timers: clocks::Timers,
}

impl Wasi {
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: None, timers: clocks::Timers::default() }
    }

    /// Moves the clocks on by up to about a year, so that a script that seeds itself from one differs between matches.
    pub fn set_clocks_by_seed(&mut self) {
        self.timers.slept = Preimage::new("bout clock").u64(self.seed).finish().to_u64() >> 9;
    }
}

pub(crate) fn link<T: WasiGuest>(linker: &mut Linker<T>) -> Result<()> {
    wasmtime_wasi::p2::add_to_linker_sync(linker)?;
    linker.allow_shadowing(true);
    clocks::link(linker)?;
    random::link(linker)?;
    streams::link(linker)?;
    nothing::link(linker)?;
    linker.allow_shadowing(false);
    Ok(())
}

type Context<'a, T> = StoreContextMut<'a, T>;

struct Interface<'a, T: 'static>(LinkerInstance<'a, T>);

impl<'a, T: WasiGuest> Interface<'a, T> {
    fn open(linker: &'a mut Linker<T>, name: &str) -> Result<Self> {
        linker.instance(&format!("wasi:{name}@{VERSION}")).map(Self)
    }

    /// A function at the flat price of a host call.
    fn flat<P, R>(&mut self, name: &str, body: fn(&mut Context<'_, T>, P) -> Result<R>) -> Result<&mut Self>
    where
        P: ComponentNamedList + Lift + 'static,
        R: ComponentNamedList + Lower + 'static,
    {
        self.0.func_wrap(name, move |mut store, params| {
            meter::charge(&mut store, 0)?;
            body(&mut store, params)
        })?;
        Ok(self)
    }

    /// A function that charges for itself, by the size of its work.
    fn sized<P, R>(&mut self, name: &str, body: fn(&mut Context<'_, T>, P) -> Result<R>) -> Result<&mut Self>
    where
        P: ComponentNamedList + Lift + 'static,
        R: ComponentNamedList + Lower + 'static,
    {
        self.0.func_wrap(name, move |mut store, params| body(&mut store, params))?;
        Ok(self)
    }

    /// A resource whose handles are ours. Dropping one is a host call.
    fn resource<R: 'static>(&mut self, name: &str, release: fn(&mut Wasi, u32)) -> Result<&mut Self> {
        self.0.resource(name, ResourceType::host::<R>(), move |mut store, number| {
            meter::charge(&mut store, 0)?;
            release(store.data_mut().wasi_mut(), number);
            Ok(())
        })?;
        Ok(self)
    }
}
