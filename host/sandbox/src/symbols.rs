//! Function names and messages from a bot, made readable and of bounded length.

use bout_core::text;
use wasmtime::WasmBacktrace;

/// Innermost first.
pub(crate) fn function_names(backtrace: &WasmBacktrace) -> Vec<String> {
    backtrace.frames().iter().map(|frame| function_name(frame.func_name(), frame.func_index())).collect()
}

/// `name` is the one in the name section.
pub(crate) fn function_name(name: Option<&str>, index: u32) -> String {
    match name {
        Some(name) => text::printable(&shorten(&format!("{:#}", rustc_demangle::demangle(name)), 200)),
        None => format!("function {index}"),
    }
}

pub(crate) fn shorten(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}
