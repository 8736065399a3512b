//! Everything that a bot can import: `bout:games/host`, the script loader and WASI.

use wasmtime::{
    Engine, Result,
    component::{Linker, WasmStr},
};

use crate::{
    guest::Guest,
    host_calls::{budget, fuel_left, log, param},
    script, wasi,
};

pub(crate) fn linker(engine: &Engine) -> Result<Linker<Guest>> {
    let mut linker = Linker::new(engine);
    wasi::link(&mut linker)?;
    script::link(&mut linker)?;

    let mut host = linker.instance("bout:games/host@1.0.0")?;
    host.func_wrap("budget", |mut store, ()| Ok((budget(&mut store)?,)))?;
    host.func_wrap("fuel-left", |mut store, ()| Ok((fuel_left(&mut store)?,)))?;
    host.func_wrap("log", |mut store, (line,): (WasmStr,)| log(&mut store, &line))?;
    host.func_wrap("param", |mut store, (key,): (WasmStr,)| Ok((param(&mut store, &key)?,)))?;
    Ok(linker)
}
