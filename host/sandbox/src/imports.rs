//! Everything that a bot can import: `bout:games/host`, the script loader and WASI.

use wasmtime::{
    Engine, Result, StoreContextMut,
    component::{Linker, WasmStr},
};

use crate::{bindings::arena::Limits, guest::Guest, meter, script, wasi};

pub(crate) fn linker(engine: &Engine) -> Result<Linker<Guest>> {
    let mut linker = Linker::new(engine);
    wasi::link(&mut linker)?;
    script::link(&mut linker)?;

    let mut host = linker.instance("bout:games/host@1.0.0")?;
    host.func_wrap("budget", |mut store: StoreContextMut<'_, Guest>, ()| {
        meter::charge(&mut store, 0)?;
        let guest = store.data_mut();
        guest.read_limits = true;
        Ok((Limits { fuel: guest.limits.fuel, bank: guest.limits.bank },))
    })?;
    host.func_wrap("fuel-left", |mut store: StoreContextMut<'_, Guest>, ()| {
        store.data_mut().read_limits = true;
        Ok((meter::charge(&mut store, 0)?,))
    })?;
    host.func_wrap("log", |mut store: StoreContextMut<'_, Guest>, (line,): (WasmStr,)| {
        let mut log = store.data_mut().log.take();
        let bytes = line.to_str(&store).map(|line| {
            if let Some(log) = &mut log {
                log.write_line(&line);
            }
            line.len()
        });
        store.data_mut().log = log;
        meter::charge_transfer(&mut store, bytes? as u64).map(drop)
    })?;
    host.func_wrap("param", |mut store: StoreContextMut<'_, Guest>, (key,): (WasmStr,)| {
        let (key, guest) = (key.to_str(&store)?, store.data());
        if let Some(reads) = &guest.param_reads {
            reads.note_key(&key, &guest.params);
        }
        let value = guest.params.get(&key).map(String::from);
        let bytes = key.len() + value.as_ref().map_or(0, String::len);
        meter::charge_transfer(&mut store, bytes as u64)?;
        Ok((value,))
    })?;
    Ok(linker)
}
