//! What a bot may ask of the host. Off WebAssembly, the `testing` module answers.

#[cfg(target_arch = "wasm32")]
use crate::abi::imports as provider;
#[cfg(not(target_arch = "wasm32"))]
use crate::testing as provider;

/// The most bytes that the host takes in one line.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;
/// Begins a line that is a shape.
pub(crate) const DRAWING_PREFIX: &str = "bout:draw ";

/// A bot's fuel limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Budget {
    /// Granted for each `observe`.
    pub fuel: u64,
    /// The most unspent fuel that is saved.
    pub bank: u64,
}

/// This bot's limits, so that it can pace itself.
#[inline]
pub fn budget() -> Budget {
    provider::budget()
}

/// Fuel that the current call may still burn, savings included.
#[inline]
pub fn fuel_left() -> u64 {
    provider::fuel_left()
}

/// Adds a line to this bot's log, or several if it is longer than the host takes. Costs fuel by length.
pub fn log(mut line: &str) {
    while line.len() > LONGEST_LINE {
        let cut = (0..=LONGEST_LINE).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
        let (head, tail) = line.split_at(cut);
        provider::log(head);
        line = tail;
    }
    provider::log(line);
}
