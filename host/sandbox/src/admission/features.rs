//! The WebAssembly features that a bot may use, and naming the one that it may not.

use wasmparser::{BinaryReaderError, Validator, WasmFeatures};

use super::{Refusal, recognise};

/// WebAssembly 2.0 without `externref`, and what else is deterministic and metered alike in every release.
pub(super) const BOT_FEATURES: WasmFeatures = WasmFeatures::WASM2
    .difference(WasmFeatures::GC_TYPES)
    .union(WasmFeatures::COMPONENT_MODEL)
    .union(WasmFeatures::MULTI_MEMORY)
    .union(WasmFeatures::TAIL_CALL)
    .union(WasmFeatures::EXTENDED_CONST);

/// The stack counter traps on a null reference, which no bot can, so its trap is never mistaken for another.
pub(crate) const ENGINE_FEATURES: WasmFeatures = BOT_FEATURES.union(WasmFeatures::FUNCTION_REFERENCES);

const REFUSED: [(WasmFeatures, &str); 9] = [
    (WasmFeatures::THREADS, "threads (shared memory or atomics), whose timing would decide matches"),
    (WasmFeatures::RELAXED_SIMD, "relaxed SIMD, whose results differ between processors"),
    (WasmFeatures::EXCEPTIONS.union(WasmFeatures::LEGACY_EXCEPTIONS), "exception handling"),
    (WasmFeatures::MEMORY64, "64-bit memory"),
    (WasmFeatures::GC, "the garbage collection proposal"),
    (WasmFeatures::GC_TYPES, "externref"),
    (WasmFeatures::GC.union(WasmFeatures::FUNCTION_REFERENCES), "typed function references"),
    (WasmFeatures::WIDE_ARITHMETIC, "wide arithmetic"),
    (WasmFeatures::CM_ASYNC, "the asynchronous component model"),
];

/// Why a component does not validate.
pub(super) fn explain(bytes: &[u8], error: &BinaryReaderError) -> Refusal {
    if is_cut_off(bytes) {
        return Refusal(recognise::CUT_OFF.into());
    }
    let valid_with = |features| Validator::new_with_features(features).validate_all(bytes).is_ok();
    let all = WasmFeatures::all();
    if !valid_with(all) {
        return Refusal(format!("it is damaged, or not valid WebAssembly ({error}); build it again"));
    }
    let needed = REFUSED.iter().find(|(feature, _)| !valid_with(all.difference(*feature)));
    let feature =
        needed.map_or_else(|| format!("a feature that is not allowed in bots ({error})"), |(_, name)| (*name).into());
    Refusal(format!("it uses {feature}; build it with that feature off"))
}

/// Whether the last top-level section runs past the end of the file.
fn is_cut_off(bytes: &[u8]) -> bool {
    let mut reader = wasmparser::BinaryReader::new(&bytes[8..], 8);
    while !reader.eof() {
        if reader.read_u8().and_then(|_| reader.read_reader()).is_err() {
            return true;
        }
    }
    false
}
