//! Randomness for code that is not handed the bot's seed: the `getrandom` crate, and the clock's starting point.

// A native build has the `getrandom_backend` setting only if its author adds it.
#![allow(unexpected_cfgs)]

use std::cell::Cell;

use crate::Rng;

thread_local! {
    static STATE: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub(crate) fn start_from(seed: u64) {
    // Inverted, so that these numbers differ from those of the bot's own `Rng::new(seed)`.
    STATE.set(!seed);
}

pub(crate) fn next_u64() -> u64 {
    let mut rng = Rng::new(STATE.get());
    STATE.set(rng.next_u64());
    rng.next_u64()
}

/// The host's clock starts alike in every match. Up to 208 days are added, so that it can seed a generator.
pub(crate) fn draw_clock_offset() -> u64 {
    next_u64() >> 10
}

/// The custom backend of `getrandom` 0.3 and 0.4, which the recipe selects. `rand::rng()` is seeded through it.
///
/// The result is declared there as `Result<(), getrandom::Error>`, and that error wraps a `NonZeroI32`. Spelling the
/// type out keeps the SDK free of dependencies.
///
/// # Safety
/// `bytes` must be valid for writing `length` bytes.
#[cfg(any(target_arch = "wasm32", getrandom_backend = "custom"))]
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(bytes: *mut u8, length: usize) -> Result<(), std::num::NonZeroI32> {
    for at in (0..length).step_by(8) {
        // SAFETY: the caller's promise, and the count stops at `length`.
        unsafe { bytes.add(at).copy_from_nonoverlapping(next_u64().to_le_bytes().as_ptr(), (length - at).min(8)) };
    }
    Ok(())
}
