//! What a script's runtime may import, and the runtime of classic scripts.

use std::sync::Arc;

use bout_core::{Fault, Fuel, Limits, MatchFailure, text};
use wasmtime::{AsContextMut, Result, Store, StoreContextMut, component::Linker, format_err};

use crate::{
    LoadError,
    admission::{FILES, INSPECTOR, LOADER, Refusal},
    bindings::script as wit,
    faults::{self, Phase},
    guest::Guest,
    linked::Linked,
    meter, prices,
    reported::Reported,
    script_files::Script,
};

/// QuickJS as the component that plays classic scripts. It is part of the meter.
pub const SCRIPT_RUNTIME: &[u8] = &RUNTIME_BYTES;
/// A static, because the binary would get a copy of a constant for each part of the code that uses it.
static RUNTIME_BYTES: [u8; 1_312_736] = *include_bytes!("../../../runtime/js/runtime.wasm");

/// For parsing a script. It is the same for every league, so that whether a script is admitted never depends on its limits.
pub(crate) const PARSING_FUEL: Fuel = 10_000_000_000;

type Context<'a> = StoreContextMut<'a, Guest>;

pub(crate) fn link(linker: &mut Linker<Guest>) -> Result<()> {
    let mut files = linker.instance(FILES)?;
    files.func_wrap("paths", |mut store: Context<'_>, ()| {
        let paths: Vec<String> = script_of(&store)?.files.paths().map(String::from).collect();
        charge_bytes(&mut store, paths.iter().map(String::len).sum())?;
        Ok((paths,))
    })?;
    files.func_wrap("read", |store: Context<'_>, (path,): (String,)| {
        give_file(store, &path, |script| script.files.others.get(&path))
    })?;
    files.func_wrap("code", |store: Context<'_>, (path,): (String,)| {
        give_file(store, &path, |script| script.code.get(&path))
    })?;

    let mut loader = linker.instance(LOADER)?;
    loader.func_wrap("source", |mut store: Context<'_>, ()| {
        let script = script_of(&store)?;
        charge_bytes(&mut store, script.files.main.len())?;
        Ok((script.files.main.clone(),))
    })?;
    loader.func_wrap("fail", |mut store: Context<'_>, (kind, message): (wit::Fault, String)| -> Result<()> {
        meter::charge(&mut store, 0)?;
        let kind = match kind {
            wit::Fault::Crash => Fault::Crash,
            wit::Fault::StackOverflow => Fault::StackOverflow,
            wit::Fault::BadAnswer => Fault::BadAnswer,
        };
        Err(Reported { kind, message }.into())
    })
}

fn script_of(store: &Context<'_>) -> Result<Arc<Script>> {
    store.data().script.clone().ok_or_else(|| format_err!("there is no script"))
}

fn charge_bytes(store: &mut Context<'_>, bytes: usize) -> Result<()> {
    meter::charge(store, bytes as u64 * prices::HOST_BYTE).map(drop)
}

fn give_file(
    mut store: Context<'_>,
    path: &str,
    find: impl Fn(&Script) -> Option<&Vec<u8>>,
) -> Result<(Option<Vec<u8>>,)> {
    let script = script_of(&store)?;
    let contents = find(&script);
    charge_bytes(&mut store, path.len() + contents.map_or(0, Vec::len))?;
    Ok((contents.cloned(),))
}

/// For an instance that only parses the script.
pub(crate) fn parsing_store(runtime: &Linked, script: &Arc<Script>) -> Store<Guest> {
    let limits = Limits { start_fuel: PARSING_FUEL, memory: 512 << 20, ..Limits::default() };
    Guest::store(runtime.pre.engine(), limits, 0, Some(script.clone()))
}

/// For a failure of the parser itself, where a syntax error is the script's.
pub(crate) fn too_complex(error: wasmtime::Error, store: &mut Context<'_>) -> LoadError {
    match faults::classify(error, Phase::Start, store) {
        Ok(report) => {
            Refusal(format!("it is too large or too deeply nested to parse ({}); make it simpler", report.kind)).into()
        }
        Err(stopped) => MatchFailure::from(stopped).into_host().into(),
    }
}

/// Parses a classic script without running it, and says which game it is for.
pub(crate) fn inspect(runtime: &Linked, script: &Arc<Script>) -> Result<String, LoadError> {
    let mut store = parsing_store(runtime, script);
    let mut store = store.as_context_mut();
    let inspected = runtime.instantiate(&mut store, PARSING_FUEL).and_then(|instance| {
        let index = runtime.export(INSPECTOR, "inspect")?;
        instance.get_typed_func::<(), (Result<String, wit::SyntaxError>,)>(&mut store, index)?.call(&mut store, ())
    });
    match inspected.map_err(|error| too_complex(error, &mut store))? {
        (Ok(game),) => Ok(game),
        (Err(wit::SyntaxError { line, column, message }),) => {
            let message = text::printable(&message);
            Err(Refusal(format!("line {line}, column {column}: {message}; fix the script there")).into())
        }
    }
}
