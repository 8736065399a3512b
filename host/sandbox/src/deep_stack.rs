//! Gives a match as much native stack as it takes, so that only the stack counter ever ends a recursion.
//!
//! The size of a native frame is the compiler's choice. A match that outgrows the stack of the sandbox's threads is
//! played again from its start, on a thread of its own with a larger one. The record is the same either way.

use std::{
    panic,
    sync::{Mutex, PoisonError},
    thread,
};

use bout_core::{HostFailure, MatchFailure};

use crate::{bot::Bot, engine::Runtime, stopped::Stopped, unpooled::Unpooled};

/// Each new stack is this many times as large as the last. It is address space only until a recursion touches it.
const GROWTH: usize = 4;

/// One such match at a time, so that the memory they take does not grow with `--jobs`.
static DEEP_MATCH: Mutex<()> = Mutex::new(());

/// An engine with a larger stack than the sandbox's threads have.
pub(crate) struct DeepStack(Unpooled);

impl DeepStack {
    /// The next size above `runtime`'s.
    pub fn above(runtime: &Runtime) -> Result<Self, HostFailure> {
        let bytes = runtime.wasm_stack.saturating_mul(GROWTH);
        Unpooled::new(runtime, bytes).map(Self).map_err(|error| failure(bytes, &error))
    }

    pub fn runtime(&self) -> &Runtime {
        &self.0.runtime
    }

    /// The same bot in this engine. It may run only inside [`Self::run`].
    pub fn copy(&self, bot: &Bot) -> Result<Bot, HostFailure> {
        let linked = self.0.copy(&bot.linked).map_err(|error| failure(self.runtime().wasm_stack, &error))?;
        Ok(Bot { linked, ..bot.clone() })
    }

    /// Runs `work` on a new thread that has this stack.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, HostFailure> {
        let _alone = DEEP_MATCH.lock().unwrap_or_else(PoisonError::into_inner);
        thread::scope(|scope| {
            let builder = thread::Builder::new().name("bout-deep".into()).stack_size(self.runtime().thread_stack());
            let thread = builder.spawn_scoped(scope, work);
            let thread = thread.map_err(|error| failure(self.runtime().wasm_stack, &error.into()))?;
            Ok(thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })
    }
}

/// Calls `play` with these bots, and then with copies of them on ever larger stacks until one is large enough.
pub(crate) fn play<T: Send>(
    runtime: &Runtime,
    bots: &[&Bot],
    play: impl Fn(&[&Bot]) -> Result<T, Stopped> + Sync,
) -> Result<T, MatchFailure> {
    let mut played = play(bots);
    let mut deep: Option<DeepStack> = None;
    loop {
        let larger = match played {
            Ok(played) => return Ok(played),
            Err(Stopped::NativeStackFull) => DeepStack::above(deep.as_ref().map_or(runtime, DeepStack::runtime))?,
            Err(stopped) => return Err(stopped.into()),
        };
        played = larger.run(|| {
            let copies = bots.iter().map(|bot| larger.copy(bot)).collect::<Result<Vec<_>, _>>()?;
            play(&copies.iter().collect::<Vec<_>>())
        })?;
        deep = Some(larger);
    }
}

fn failure(bytes: usize, error: &wasmtime::Error) -> HostFailure {
    HostFailure(format!("the system has no memory for a bot's stack of {} MB ({error:#})", bytes / 1_000_000))
}
