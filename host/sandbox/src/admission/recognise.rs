//! Says what a file is, when it is no component.

use super::{Refusal, caps};

const COMPONENT_HEADER: &[u8] = b"\0asm\x0d\0\x01\0";
const MODULE_HEADER: &[u8] = b"\0asm\x01\0\0\0";

pub(super) const CUT_OFF: &str = "it is cut off; copy or download it again, in binary mode";

pub(super) fn component(bytes: &[u8]) -> Result<(), Refusal> {
    caps::FILE_BYTES.check(bytes.len())?;
    if bytes.starts_with(COMPONENT_HEADER) { Ok(()) } else { Err(Refusal(what_else(bytes).into())) }
}

fn what_else(bytes: &[u8]) -> &'static str {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]).to_ascii_lowercase();
    let opening = opening.trim_start_matches('\u{feff}').trim_start();
    let opens_with = |beginnings: &[&str]| beginnings.iter().any(|beginning| opening.starts_with(beginning));
    if bytes.is_empty() {
        "it is empty; build or download it again"
    } else if COMPONENT_HEADER.starts_with(bytes) {
        CUT_OFF
    } else if bytes.starts_with(MODULE_HEADER) {
        "it is a core WebAssembly module, not a component; build it with `bout build`, \
         or wrap it with `wasm-tools component new`"
    } else if bytes.starts_with(b"\0asm") {
        "it is WebAssembly of a version that bout does not know; build it with a current toolchain"
    } else if opens_with(&["version https://git-lfs"]) {
        "it is a Git LFS pointer, not the component; run `git lfs pull` where it came from"
    } else if opens_with(&["<"]) {
        "it is a web page (HTML), not a component; download the raw file instead of the page that shows it"
    } else if opens_with(&["(component", "(module", ";;"]) {
        "it is WebAssembly text; turn it into a binary with `wasm-tools parse`"
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") {
        "it is an archive; unpack it, and give the component inside"
    } else if bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"MZ") {
        "it is a native program, not a WebAssembly component; build the bot with `bout build`"
    } else {
        "it is not a WebAssembly component; give a .wasm file from `bout build`, a bot's folder, \
         or a script whose name ends in .py or .js"
    }
}
