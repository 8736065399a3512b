//! Gives a match as much native stack as it takes, so that only the stack counter ever ends a recursion.
//!
//! The size of a native frame is the compiler's choice. A match that outgrows the stack of the sandbox's threads is
//! played again from its start, on a thread of its own with a larger one. The record is the same either way.

use std::{
    panic,
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use bout_core::HostFailure;
use wasmtime::component::Component;

use crate::{Bot, bot::Linked, engine::Runtime, imports};

/// Each new stack is this many times as large as the last. It is address space only until a recursion touches it.
const GROWTH: usize = 4;

/// One such match at a time, so that the memory they take does not grow with `--jobs`.
static DEEP_MATCH: Mutex<()> = Mutex::new(());

/// Why a match has no record.
pub(crate) enum Stopped {
    NativeStackFull,
    Host(HostFailure),
}

/// Calls `play` with these bots, and then with copies of them on ever larger stacks until one is large enough.
pub(crate) fn play<const N: usize, T: Send>(
    runtime: &Runtime,
    bots: [&Bot; N],
    play: impl Fn([&Bot; N]) -> Result<T, Stopped> + Sync,
) -> Result<T, HostFailure> {
    let mut played = play(bots);
    let mut stack = runtime.wasm_stack;
    loop {
        match played {
            Ok(played) => return Ok(played),
            Err(Stopped::Host(failure)) => return Err(failure),
            Err(Stopped::NativeStackFull) => stack = stack.saturating_mul(GROWTH),
        }
        let _alone = DEEP_MATCH.lock().unwrap_or_else(PoisonError::into_inner);
        let failure = |error: wasmtime::Error| {
            HostFailure(format!("the system has no memory for a bot's stack of {} MB ({error:#})", stack / 1_000_000))
        };
        let larger = runtime.with_wasm_stack(stack).map_err(failure)?;
        let copies: Vec<Bot> = bots.iter().map(|bot| copy(bot, &larger)).collect::<Result<_, _>>().map_err(failure)?;
        played = thread::scope(|scope| {
            let thread = thread::Builder::new().name("bout-deep".into()).stack_size(larger.thread_stack());
            let thread = thread.spawn_scoped(scope, || play(std::array::from_fn(|seat| &copies[seat])));
            Ok(thread.map_err(|error| failure(error.into()))?.join().unwrap_or_else(|it| panic::resume_unwind(it)))
        })?;
    }
}

/// The same compiled code in another engine, since wasmtime has one stack limit for each engine.
fn copy(bot: &Bot, runtime: &Runtime) -> wasmtime::Result<Bot> {
    let code = bot.linked.pre.component().serialize()?;
    // SAFETY: wasmtime made these bytes in the line above.
    #[expect(unsafe_code)]
    let component = unsafe { Component::deserialize(&runtime.engine, code) }?;
    let linked = Linked::new(&imports::linker(&runtime.engine)?, &component, bot.linked.facts.clone())?;
    Ok(Bot { linked: Arc::new(linked), ..bot.clone() })
}
