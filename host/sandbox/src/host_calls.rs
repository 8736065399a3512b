//! What the functions of `bout:games/host` do, on either path.

use std::borrow::Cow;

use wasmtime::{Result, StoreContextMut, component::WasmStr};

use crate::{bindings::arena::Limits, guest::Guest, meter};

type Context<'a> = StoreContextMut<'a, Guest>;

/// A string that is still in the guest's memory.
pub(crate) trait GuestText {
    fn read<'a>(&self, store: &'a Context<'_>) -> Result<Cow<'a, str>>;
}

impl GuestText for WasmStr {
    fn read<'a>(&self, store: &'a Context<'_>) -> Result<Cow<'a, str>> {
        self.to_str(store)
    }
}

pub(crate) fn budget(store: &mut Context<'_>) -> Result<Limits> {
    meter::charge(store, 0)?;
    let guest = store.data_mut();
    guest.read_limits = true;
    Ok(Limits { fuel: guest.limits.fuel, bank: guest.limits.bank })
}

pub(crate) fn fuel_left(store: &mut Context<'_>) -> Result<u64> {
    store.data_mut().read_limits = true;
    meter::charge(store, 0)
}

pub(crate) fn log(store: &mut Context<'_>, line: &impl GuestText) -> Result<()> {
    let mut log = store.data_mut().log.take();
    let bytes = line.read(store).map(|line| {
        if let Some(log) = &mut log {
            log.write_line(&line);
        }
        line.len()
    });
    store.data_mut().log = log;
    meter::charge_transfer(store, bytes? as u64).map(drop)
}

pub(crate) fn param(store: &mut Context<'_>, key: &impl GuestText) -> Result<Option<String>> {
    let (key, guest) = (key.read(store)?, store.data());
    if let Some(reads) = &guest.param_reads {
        reads.note_key(&key, &guest.params);
    }
    let value = guest.params.get(&key).map(String::from);
    let bytes = key.len() + value.as_ref().map_or(0, String::len);
    meter::charge_transfer(store, bytes as u64)?;
    Ok(value)
}
