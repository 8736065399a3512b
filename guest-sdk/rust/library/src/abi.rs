//! The part of the component model's canonical ABI that all games share. Only the export macros use it.

use std::cell::{Cell, UnsafeCell};
use std::mem::ManuallyDrop;

/// Holds the one bot of an instance.
pub struct Slot<B>(UnsafeCell<Option<B>>);

// SAFETY: the contents are reached only through the unsafe methods, whose callers rule out a second thread.
unsafe impl<B> Sync for Slot<B> {}

impl<B> Slot<B> {
    pub const fn empty() -> Self {
        Self(UnsafeCell::new(None))
    }

    /// # Safety
    /// No other call on this slot may be running. A component has one thread and is never re-entered.
    #[inline]
    pub unsafe fn start(&self, seed: u64, start: impl FnOnce() -> B) {
        crate::entropy::start_from(seed);
        std::panic::set_hook(Box::new(log_panic));
        // SAFETY: the caller's promise.
        unsafe { *self.0.get() = Some(start()) };
        crate::print::flush();
    }

    /// # Safety
    /// As for `start`.
    #[inline]
    pub unsafe fn observe<Answer>(&self, observe: impl FnOnce(&mut B) -> Answer) -> Answer {
        // SAFETY: the caller's promise.
        let bot = unsafe { &mut *self.0.get() };
        let answer = observe(bot.as_mut().expect("the host calls start first"));
        crate::print::flush();
        answer
    }
}

thread_local! {
    /// Nothing sets this in a bot that reads no parameter, so the compiler then removes the code that depends on it.
    static IS_READING_PARAM: Cell<bool> = const { Cell::new(false) };
}

/// For a built-in game's `cabi_realloc`: room for a parameter's text, if that is what the host is about to write.
#[inline]
pub fn room_for_param(bytes: usize) -> Option<*mut u8> {
    IS_READING_PARAM.get().then(|| ManuallyDrop::new(Vec::with_capacity(bytes)).as_mut_ptr())
}

/// Part of a panic's message from the standard library, and what to do about it.
const HINTS: [(&str, &str); 4] = [
    (
        "time not implemented",
        "std::time has no clock in a bot. Import Instant and SystemTime from bout_sdk::time, \
         or stop a search by bout_sdk::host::fuel_left().",
    ),
    ("failed to spawn thread", "a bot has one thread. Call the function directly."),
    ("can't sleep", "a bot cannot sleep. Return an answer, and go on in the next call."),
    ("not supported on this platform", "a bot has no files, network or threads. Use include_bytes! for data."),
];

/// The trap that follows a panic carries no text.
fn log_panic(panic: &std::panic::PanicHookInfo<'_>) {
    crate::print::flush();
    let payload = panic.payload();
    let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    let message = message.unwrap_or("no message");
    match panic.location() {
        Some(place) => crate::println!("panicked at {place}: {message}"),
        None => crate::println!("panicked: {message}"),
    }
    if let Some((_, hint)) = HINTS.iter().find(|(text, _)| message.contains(text)) {
        crate::println!("hint: {hint}");
    }
}

/// The host's functions.
pub(crate) mod imports {
    use std::sync::LazyLock;

    use crate::host::Budget;

    #[link(wasm_import_module = "bout:games/host@1.0.0")]
    unsafe extern "C" {
        #[link_name = "budget"]
        safe fn host_budget(result: &mut Budget);
        #[link_name = "fuel-left"]
        pub safe fn fuel_left() -> u64;
        // In `C`, `log` is the logarithm; the import's module keeps the two apart.
        #[link_name = "log"]
        fn host_log(bytes: *const u8, length: usize);
        #[link_name = "param"]
        fn host_param(key: *const u8, length: usize, result: &mut OptionalText);
    }

    #[repr(C)]
    struct OptionalText {
        is_some: bool,
        bytes: *mut u8,
        length: usize,
    }

    // Only a bot that reads the clock imports this.
    #[link(wasm_import_module = "wasi_snapshot_preview1")]
    unsafe extern "C" {
        safe fn clock_time_get(clock: u32, precision: u64, nanoseconds: &mut u64) -> u32;
    }

    pub fn nanoseconds_since_1970() -> u64 {
        const WALL_CLOCK: u32 = 0;
        static OFFSET: LazyLock<u64> = LazyLock::new(crate::entropy::draw_clock_offset);
        let mut now = 0;
        clock_time_get(WALL_CLOCK, 1, &mut now);
        now + *OFFSET
    }

    #[inline]
    pub fn budget() -> Budget {
        let mut budget = Budget { fuel: 0, bank: 0 };
        host_budget(&mut budget);
        budget
    }

    #[inline]
    pub fn log(line: &str) {
        // SAFETY: the host reads just these bytes, during the call.
        unsafe { host_log(line.as_ptr(), line.len()) }
    }

    pub fn param(key: &str) -> Option<String> {
        let mut text = OptionalText { is_some: false, bytes: std::ptr::null_mut(), length: 0 };
        super::IS_READING_PARAM.set(true);
        // SAFETY: the host reads just these bytes, during the call.
        unsafe { host_param(key.as_ptr(), key.len(), &mut text) };
        super::IS_READING_PARAM.set(false);
        // SAFETY: `cabi_realloc` took exactly this much from the global allocator, and the host filled it with UTF-8.
        text.is_some.then(|| unsafe { String::from_raw_parts(text.bytes, text.length, text.length) })
    }
}
