//! Stands in for the host when a bot is compiled for your own machine. Each thread has its own.
//!
//! Nothing meters native code, so each reading of the fuel or the clock counts as [`FUEL_PER_READING`]: a bot that
//! searches until its fuel or time runs low still stops. Log lines go to stderr, which `cargo test` shows for a failed
//! test.

use std::cell::{Cell, RefCell};

use crate::host::Budget;

/// What one call of `fuel_left` burns here.
pub const FUEL_PER_READING: u64 = 10_000;

/// The engine's default limits.
pub const DEFAULT_BUDGET: Budget = Budget { fuel: 20_000_000, bank: 100_000_000 };

const FUEL_PER_NANOSECOND: u64 = 4;
const START_OF_2000: u64 = 946_684_800 * 1_000_000_000;

thread_local! {
    static NANOSECONDS: Cell<u64> = const { Cell::new(START_OF_2000) };
    static BUDGET: Cell<Budget> = const { Cell::new(DEFAULT_BUDGET) };
    static FUEL_LEFT: Cell<u64> = const { Cell::new(DEFAULT_BUDGET.fuel + DEFAULT_BUDGET.bank) };
    static CAPTURED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Sets the limits and fills the bank, as before a match's first `observe`. Call it again to refuel.
pub fn grant(budget: Budget) {
    BUDGET.set(budget);
    FUEL_LEFT.set(budget.fuel.saturating_add(budget.bank));
}

/// Runs `call`, and returns the lines that it logged or printed.
pub fn capture_log(call: impl FnOnce()) -> Vec<String> {
    let outer = CAPTURED.replace(Some(Vec::new()));
    call();
    crate::print::flush();
    CAPTURED.replace(outer).unwrap_or_default()
}

pub(crate) fn budget() -> Budget {
    BUDGET.get()
}

pub(crate) fn fuel_left() -> u64 {
    FUEL_LEFT.replace(FUEL_LEFT.get().saturating_sub(FUEL_PER_READING))
}

pub(crate) fn nanoseconds_since_1970() -> u64 {
    NANOSECONDS.replace(NANOSECONDS.get() + FUEL_PER_READING / FUEL_PER_NANOSECOND)
}

pub(crate) fn log(line: &str) {
    CAPTURED.with_borrow_mut(|captured| match captured {
        Some(lines) => lines.push(line.to_owned()),
        None => std::eprintln!("{line}"),
    });
}
