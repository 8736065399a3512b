//! Stands in for the host when a bot is compiled for your own machine. Each thread has its own.
//!
//! Nothing meters native code, so each reading of the fuel or the clock counts as [`FUEL_PER_READING`]: a bot that
//! searches until its fuel or time runs low still stops. Log lines go to stderr, which `cargo test` shows for a failed
//! test. Shapes go nowhere, unless [`capture_shapes`] asks for them.

mod calls;
mod games;
mod host_random;
mod replay;
mod words;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub use games::*;

use crate::host::{Budget, DRAWING_PREFIX};

/// What one call of `fuel_left` burns here.
pub const FUEL_PER_READING: u64 = 10_000;

/// The engine's default limits.
pub const DEFAULT_BUDGET: Budget = Budget { fuel: 20_000_000, bank: 100_000_000 };

const FUEL_PER_NANOSECOND: u64 = 4;
const START_OF_2000: u64 = 946_684_800 * 1_000_000_000;
/// The host's clock has run this long when a bot starts.
const FIRST_NANOSECOND: u64 = 1_000_000_000;

/// The step of the latest replay on any thread. It is a plain integer, so that a debugger's condition can read it.
#[used]
static mut STEP: u32 = 0;

thread_local! {
    static NANOSECONDS: Cell<u64> = const { Cell::new(START_OF_2000) };
    static BUDGET: Cell<Budget> = const { Cell::new(DEFAULT_BUDGET) };
    static FUEL_LEFT: Cell<u64> = const { Cell::new(DEFAULT_BUDGET.fuel + DEFAULT_BUDGET.bank) };
    static CAPTURED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
    static SHAPES: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
    static PARAMS: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
    static THREAD_STEP: Cell<u32> = const { Cell::new(0) };
    /// `None` from a start in a replay until the clock is first read.
    static CLOCK_OFFSET: Cell<Option<u64>> = const { Cell::new(Some(0)) };
    /// In a replay: the bot's own seed, and how many of the host's random numbers it has taken.
    static HOST_RANDOM: Cell<Option<(u64, u64)>> = const { Cell::new(None) };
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

/// Runs `call`, and returns the JSON of each shape that it drew.
pub fn capture_shapes(call: impl FnOnce()) -> Vec<String> {
    let outer = SHAPES.replace(Some(Vec::new()));
    call();
    SHAPES.replace(outer).unwrap_or_default()
}

/// Sets what [`param`](crate::param) finds for `key`, as `--param` does.
pub fn set_param(key: &str, value: impl ToString) {
    let text = value.to_string();
    PARAMS.with_borrow_mut(|params| params.insert(key.into(), text));
}

/// Gives every parameter its default again.
pub fn clear_params() {
    PARAMS.take();
}

/// The step that a replay is in. A debugger's condition can read it as `bout_sdk::testing::STEP`.
pub fn step() -> u32 {
    THREAD_STEP.get()
}

fn begin_call(step: u32, allowance: u64) {
    THREAD_STEP.set(step);
    // SAFETY: it is aligned, and no other code reads or writes it.
    unsafe { AtomicU32::from_ptr(&raw mut STEP) }.store(step, Relaxed);
    FUEL_LEFT.set(allowance);
}

/// Resets what the host keeps for one instance of a bot.
fn start_instance(seed: u64) {
    NANOSECONDS.set(START_OF_2000 + FIRST_NANOSECOND);
    CLOCK_OFFSET.set(None);
    HOST_RANDOM.set(Some((seed, 0)));
}

/// Always 0 before the first replay.
#[allow(dead_code, reason = "only a custom game whose setup has no seed needs it")]
pub(crate) fn random_from_host() -> u64 {
    let Some((seed, taken)) = HOST_RANDOM.get() else { return 0 };
    HOST_RANDOM.set(Some((seed, taken + 1)));
    host_random::number(seed, taken)
}

pub(crate) fn param(key: &str) -> Option<String> {
    PARAMS.with_borrow(|params| params.get(key).cloned())
}

pub(crate) fn budget() -> Budget {
    BUDGET.get()
}

pub(crate) fn fuel_left() -> u64 {
    FUEL_LEFT.replace(FUEL_LEFT.get().saturating_sub(FUEL_PER_READING))
}

pub(crate) fn nanoseconds_since_1970() -> u64 {
    let offset = CLOCK_OFFSET.get().unwrap_or_else(crate::entropy::draw_clock_offset);
    CLOCK_OFFSET.set(Some(offset));
    offset + NANOSECONDS.replace(NANOSECONDS.get() + FUEL_PER_READING / FUEL_PER_NANOSECOND)
}

pub(crate) fn log(line: &str) {
    if let Some(shape) = line.strip_prefix(DRAWING_PREFIX) {
        return SHAPES.with_borrow_mut(|captured| captured.iter_mut().for_each(|shapes| shapes.push(shape.into())));
    }
    CAPTURED.with_borrow_mut(|captured| match captured {
        Some(lines) => lines.push(line.to_owned()),
        None => std::eprintln!("{line}"),
    });
}
