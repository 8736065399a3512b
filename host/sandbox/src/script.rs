//! Scripts: the runtime that plays them, what it may import, and the look that it takes at one before it is admitted.

use std::sync::Arc;

use bout_core::{Fault, Limits, text};
use wasmtime::{AsContextMut, Result, StoreContextMut, component::Linker, format_err};

use crate::{
    LoadError,
    admission::{INSPECTOR, LOADER, Refusal, caps},
    bindings::script as wit,
    bot::Linked,
    faults::{self, Phase},
    guest::Guest,
    meter, prices,
    reported::Reported,
};

/// QuickJS as a component. It is part of the meter.
pub const SCRIPT_RUNTIME: &[u8] = include_bytes!("../../../runtime/js/runtime.wasm");

pub(crate) fn link(linker: &mut Linker<Guest>) -> Result<()> {
    let mut loader = linker.instance(LOADER)?;
    loader.func_wrap("source", |mut store: StoreContextMut<'_, Guest>, ()| {
        let source = store.data().script.clone().ok_or_else(|| format_err!("there is no script"))?;
        meter::charge(&mut store, source.len() as u64 * prices::HOST_BYTE)?;
        Ok((source,))
    })?;
    loader.func_wrap(
        "fail",
        |mut store: StoreContextMut<'_, Guest>, (kind, message): (wit::Fault, String)| -> Result<()> {
            meter::charge(&mut store, 0)?;
            let kind = match kind {
                wit::Fault::Crash => Fault::Crash,
                wit::Fault::StackOverflow => Fault::StackOverflow,
                wit::Fault::BadAnswer => Fault::BadAnswer,
            };
            Err(Reported { kind, message }.into())
        },
    )
}

/// A script's text, however it was saved.
pub(crate) fn source(bytes: &[u8]) -> Result<Arc<str>, Refusal> {
    caps::SCRIPT_BYTES.check(bytes.len())?;
    if bytes.starts_with(b"\0asm") {
        return Err(Refusal("it is WebAssembly, but named as a script; rename it to end in .wasm".into()));
    }
    text::decode(bytes).map(Arc::from).map_err(Refusal)
}

/// Parses a script without running it, and says which game it is for.
pub(crate) fn inspect(runtime: &Linked, source: &Arc<str>) -> Result<String, LoadError> {
    // The same for every league, so that whether a script is admitted never depends on its limits.
    let limits = Limits { start_fuel: 10_000_000_000, memory: 512 << 20, ..Limits::default() };
    let mut store = Guest::store(runtime.pre.engine(), limits, 0, Some(source.clone()));
    let mut store = store.as_context_mut();
    let inspected = runtime.instantiate(&mut store, limits.start_fuel).and_then(|instance| {
        let index = runtime.export(INSPECTOR, "inspect")?;
        instance.get_typed_func::<(), (Result<String, wit::SyntaxError>,)>(&mut store, index)?.call(&mut store, ())
    });
    let refusal = match inspected {
        Ok((Ok(game),)) => return Ok(game),
        Ok((Err(wit::SyntaxError { line, column, message }),)) => {
            format!("line {line}, column {column}: {}; fix the script there", text::printable(&message))
        }
        Err(error) => {
            let report = faults::classify(error, Phase::Start, &mut store)?;
            format!("it is too large or too deeply nested to parse ({}); make it simpler", report.kind)
        }
    };
    Err(Refusal(refusal).into())
}
