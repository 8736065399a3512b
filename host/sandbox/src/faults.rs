//! Whose failure an error is, and what to tell the author.

use bout_core::{Fault, FaultReport, HostFailure, short_bytes};
use wasmtime::{Error, OutOfMemory, StoreContextMut, Trap, WasmBacktrace};

use crate::{
    guest::Guest,
    meter,
    reported::Reported,
    stopped::Stopped,
    symbols::{function_names, shorten},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Start,
    Observe,
    /// Any call of a referee.
    Referee,
}

/// Whether the system refused something, by the error's type. Its text may quote a bot.
pub(crate) fn is_from_system(error: &Error) -> bool {
    #[cfg(unix)]
    if error.chain().any(|cause| cause.is::<rustix::io::Errno>()) {
        return true;
    }
    error.is::<OutOfMemory>() || error.chain().any(|cause| cause.is::<std::io::Error>())
}

pub(crate) fn classify(
    error: Error,
    phase: Phase,
    store: &mut StoreContextMut<'_, Guest>,
) -> Result<FaultReport, Stopped> {
    if let Some(HostFailure(message)) = error.downcast_ref() {
        return Err(HostFailure(message.clone()).into());
    }
    if error.is::<OutOfMemory>() {
        return Err(HostFailure("the system ran out of memory".into()).into());
    }

    let backtrace = error.downcast_ref::<WasmBacktrace>();
    let cause = shorten(&error.root_cause().to_string(), 400);
    let out_of_fuel = || {
        if phase == Phase::Referee {
            return (Fault::OutOfFuel, "it used up its fuel for the match; see [referee_limits] in game.toml".into());
        }
        let allowance = if phase == Phase::Start { "start_fuel" } else { "its fuel and its bank" };
        (Fault::OutOfFuel, format!("it used more than {allowance}; `bout profile` shows where the fuel goes"))
    };
    let script = store.data().script.clone();
    // A runtime's own frames would tell a script's author nothing.
    let mut frames = backtrace.filter(|_| script.is_none()).map_or_else(Vec::new, function_names);
    let (kind, message) = match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => out_of_fuel(),
        Some(Trap::NullReference) => (Fault::StackOverflow, "its calls are nested too deeply".into()),
        Some(Trap::StackOverflow) => return Err(Stopped::NativeStackFull),
        Some(Trap::UnreachableCodeReached) => (Fault::Crash, "it panicked or aborted (wasm `unreachable`)".into()),
        Some(Trap::MemoryOutOfBounds) => (
            Fault::Crash,
            "it accessed an address outside its memory: a bad pointer, or its own stack overflowed".into(),
        ),
        None if let Some(Reported { kind, message }) = error.downcast_ref() => match script {
            Some(script) => {
                let explained;
                (explained, frames) = script.explain(message);
                (*kind, shorten(&explained, 4000))
            }
            None => (*kind, shorten(message, 4000)),
        },
        // An error that arose under no guest frame is wasmtime refusing the value that the call returned.
        None if phase != Phase::Start && backtrace.is_none() => match meter::settle(store) {
            Ok(_) if phase == Phase::Referee => {
                (Fault::BadAnswer, format!("what it returned is too large, or is not a valid value ({cause})"))
            }
            Ok(_) => (Fault::BadAnswer, format!("what it returned is not a command: {cause}")),
            Err(_) => out_of_fuel(),
        },
        _ => (Fault::Crash, cause),
    };

    let guest = store.data();
    let message = match kind {
        Fault::Crash if guest.meter.memory_refused => {
            format!("{message}, after it was refused memory (its limit is {})", short_bytes(guest.limits.memory))
        }
        _ => message,
    };
    Ok(FaultReport { kind, message, backtrace: frames })
}
