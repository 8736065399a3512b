//! `println!` and its kin, sent to the bot's log. On this target the standard library's own throw their text away.

use std::cell::Cell;
use std::fmt::{Arguments, Write};

use crate::host;

thread_local! {
    /// Printed text that no newline has ended yet.
    static UNFINISHED: Cell<String> = const { Cell::new(String::new()) };
    /// Whether there is any, so that a bot that never prints pays one test a call.
    static WAITING: Cell<bool> = const { Cell::new(false) };
}

/// Logs each finished line at once, so that it survives a fault later in the call.
pub fn write(text: Arguments<'_>) {
    let mut pending = UNFINISHED.take();
    let searched = pending.len();
    // Only a faulty `Display` fails, and what it wrote first is still worth showing.
    let _ = pending.write_fmt(text);
    if let Some(last_newline) = pending[searched..].rfind('\n') {
        let end = searched + last_newline;
        pending[..end].split('\n').for_each(host::log);
        pending.drain(..=end);
    }
    WAITING.set(!pending.is_empty());
    UNFINISHED.set(pending);
}

/// Logs an unfinished line, if there is one.
#[inline]
pub fn flush() {
    #[cold]
    fn log_unfinished() {
        WAITING.set(false);
        host::log(&UNFINISHED.take());
    }
    if WAITING.get() {
        log_unfinished();
    }
}

/// As the standard `print!`, to the bot's log. An unfinished line is logged when the call ends.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::print::write(::core::format_args!($($text)*)) };
}

/// As the standard `println!`, to the bot's log.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { $crate::print!("{}\n", ::core::format_args!($($text)*)) };
}

/// As the standard `eprint!`, to the bot's log.
#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::print!($($text)*) };
}

/// As the standard `eprintln!`, to the bot's log.
#[macro_export]
macro_rules! eprintln {
    ($($text:tt)*) => { $crate::println!($($text)*) };
}

/// As the standard `dbg!`, to the bot's log, and on one line.
#[macro_export]
macro_rules! dbg {
    () => { $crate::println!("[{}:{}]", ::core::file!(), ::core::line!()) };
    ($value:expr $(,)?) => {
        // A `match` keeps the expression's temporaries alive, which a `let` would not.
        match $value {
            value => {
                $crate::println!("[{}:{}] {} = {:?}", ::core::file!(), ::core::line!(), ::core::stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}
