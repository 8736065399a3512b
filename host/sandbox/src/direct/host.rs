//! `bout:games/host` as core functions.

use std::borrow::Cow;

use wasmtime::{AsContextMut, Caller, Engine, Linker, Result, Trap, ensure};

use super::{Context, lower_text, memory, memory_mut, text_at};
use crate::{
    guest::Guest,
    host_calls::{self, GuestText},
};

pub(super) const MODULE: &str = "host";

/// A pointer and a length.
impl GuestText for [u32; 2] {
    fn read<'a>(&self, store: &'a Context<'_>) -> Result<Cow<'a, str>> {
        text_at(memory(store), *self, &mut store.hostcall_fuel()).map(Cow::from)
    }
}

pub(super) fn linker(engine: &Engine) -> Result<Linker<Guest>> {
    let mut linker = Linker::new(engine);
    linker.func_wrap(MODULE, "budget", |mut caller: Caller<'_, Guest>, result: u32| {
        let store = &mut leave(&mut caller)?;
        let limits = host_calls::budget(store)?;
        let place = result_place::<16>(store, result, 8)?;
        place[..8].copy_from_slice(&limits.fuel.to_le_bytes());
        place[8..].copy_from_slice(&limits.bank.to_le_bytes());
        Ok(())
    })?;
    linker.func_wrap(MODULE, "fuel-left", |mut caller: Caller<'_, Guest>| {
        host_calls::fuel_left(&mut leave(&mut caller)?)
    })?;
    linker.func_wrap(MODULE, "log", |mut caller: Caller<'_, Guest>, pointer: u32, length: u32| {
        host_calls::log(&mut leave(&mut caller)?, &[pointer, length])
    })?;
    linker.func_wrap(MODULE, "param", |mut caller: Caller<'_, Guest>, pointer: u32, length: u32, result: u32| {
        let store = &mut leave(&mut caller)?;
        let value = host_calls::param(store, &[pointer, length])?;
        // The allocator can see this byte.
        result_place::<12>(store, result, 4)?[0] = value.is_some().into();
        if let Some(value) = value {
            let text = lower_text(store, &value)?.map(u32::to_le_bytes);
            result_place::<12>(store, result, 4)?[4..].copy_from_slice(text.as_flattened());
        }
        Ok(())
    })?;
    Ok(linker)
}

fn leave<'a>(caller: &'a mut Caller<'_, Guest>) -> Result<Context<'a>> {
    match caller.data().linear.is_confined {
        true => Err(Trap::CannotLeaveComponent.into()),
        false => Ok(caller.as_context_mut()),
    }
}

fn result_place<'a, const N: usize>(store: &'a mut Context<'_>, pointer: u32, align: u32) -> Result<&'a mut [u8; N]> {
    ensure!(pointer.is_multiple_of(align), "pointer not aligned");
    let place = memory_mut(store).get_mut(pointer as usize..).and_then(<[u8]>::first_chunk_mut);
    place.ok_or_else(|| wasmtime::format_err!("pointer out of bounds"))
}
