//! The store of one instance of a referee: its fuel for the match, its log, and its failures in words.

use bout_core::{FaultReport, Fuel, Limits, text};
use wasmtime::{AsContextMut, Result, Store, StoreContextMut};

use super::contract::GameTerms;
use crate::{
    bot::Bot,
    faults::{self, Phase},
    guest::Guest,
    meter,
    stopped::Stopped,
};

/// The last lines that it wrote in a step, which a failure quotes. A panic's message is there.
const QUOTED_LINES: usize = 10;
/// Frames that a failure shows.
const MAX_FRAMES: usize = 8;

pub(super) type Context<'a> = StoreContextMut<'a, Guest>;

pub(super) struct Running {
    store: Store<Guest>,
    pub fuel_used: Fuel,
    /// What it has written, until the caller takes that.
    pub written: String,
}

impl Running {
    pub fn new(referee: &Bot, terms: &GameTerms, seed: u64) -> Self {
        let limits = Limits { fuel: terms.fuel, bank: 0, start_fuel: terms.fuel, memory: terms.memory, faults: 1 };
        let mut store = Guest::store(referee.linked.pre.engine(), limits, seed, referee.script.clone());
        store.data_mut().log = Some(Box::default());
        Self { store, fuel_used: 0, written: String::new() }
    }

    pub fn peak_memory(&self) -> u64 {
        self.store.data().meter.memory
    }

    /// One metered call. `place` names it for a failure, and `copy_limit` bounds what it returns.
    pub fn call<T>(
        &mut self,
        place: &str,
        copy_limit: usize,
        call: impl FnOnce(&mut Context<'_>) -> Result<T>,
    ) -> Result<T, Stopped> {
        self.try_call(copy_limit, call)?.map_err(|fault| self.failure(place, &fault))
    }

    /// As [`Self::call`], but the caller decides what a fault means.
    pub fn try_call<T>(
        &mut self,
        copy_limit: usize,
        call: impl FnOnce(&mut Context<'_>) -> Result<T>,
    ) -> Result<Result<T, FaultReport>, Stopped> {
        self.store.set_hostcall_fuel(copy_limit);
        let store = &mut self.store.as_context_mut();
        let fuel_left = store.data().limits.fuel.saturating_sub(self.fuel_used);
        match meter::grant(store, fuel_left).and_then(|()| Ok((call(store)?, meter::settle(store)?))) {
            Ok((value, fuel)) => {
                self.fuel_used += fuel;
                let written = store.data_mut().log.as_mut().map(|log| log.take(false)).unwrap_or_default();
                if !written.is_empty() {
                    self.written += &(written + "\n");
                }
                Ok(Ok(value))
            }
            Err(error) => {
                let fault = faults::classify(error, Phase::Referee, store)?;
                self.fuel_used += fuel_left - store.get_fuel().unwrap_or(0).min(fuel_left);
                Ok(Err(fault))
            }
        }
    }

    pub fn failure(&mut self, place: &str, fault: &FaultReport) -> Stopped {
        Stopped::game(format!("{place}: {}", self.describe(fault)))
    }

    pub fn describe(&mut self, fault: &FaultReport) -> String {
        let mut lines = vec![fault.message.clone()];
        self.written += &self.store.data_mut().log.as_mut().map(|log| log.take(true)).unwrap_or_default();
        let written: Vec<_> = self.written.lines().map(|line| format!("  it wrote: {line:.400}")).collect();
        lines.extend_from_slice(&written[written.len().saturating_sub(QUOTED_LINES)..]);
        lines.extend(fault.backtrace.iter().take(MAX_FRAMES).map(|frame| format!("  in {frame}")));
        text::printable_lines(&lines.join("\n"))
    }
}
