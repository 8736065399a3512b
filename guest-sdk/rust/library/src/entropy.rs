//! Randomness for code that is not handed the bot's seed: the `getrandom` crate, and the clock's starting point.

use std::num::NonZeroI32;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Rng;

static STATE: AtomicU64 = AtomicU64::new(0);

#[inline]
pub(crate) fn start_from(seed: u64) {
    // Inverted, so that these numbers differ from those of the bot's own `Rng::new(seed)`.
    STATE.store(!seed, Relaxed);
}

pub(crate) fn next_u64() -> u64 {
    let mut rng = Rng::new(STATE.load(Relaxed));
    STATE.store(rng.next_u64(), Relaxed);
    rng.next_u64()
}

/// The custom backend of `getrandom` 0.3 and 0.4, which the recipe selects. `rand::rng()` is seeded through it.
///
/// The result is declared there as `Result<(), getrandom::Error>`, and that error wraps a `NonZeroI32`. Spelling the
/// type out keeps the SDK free of dependencies.
///
/// # Safety
/// `bytes` must be valid for writing `length` bytes.
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(bytes: *mut u8, length: usize) -> Result<(), NonZeroI32> {
    for at in (0..length).step_by(8) {
        // SAFETY: the caller's promise, and the count stops at `length`.
        unsafe { bytes.add(at).copy_from_nonoverlapping(next_u64().to_le_bytes().as_ptr(), (length - at).min(8)) };
    }
    Ok(())
}
