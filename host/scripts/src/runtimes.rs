//! The bytes of the runtimes that this release ships.

use std::io::Read;

use bout_core::Runtime;
use flate2::read::GzDecoder;

/// Gzipped, in the order of [`Runtime::SHIPPED`].
static COMPONENTS: [&[u8]; Runtime::SHIPPED.len()] = [
    include_bytes!("../../../runtime/js-module/runtime.wasm.gz"),
    include_bytes!("../../../runtime/python/runtime.wasm.gz"),
];

/// Unpacks the runtime on each call, so that a command that does not need it pays nothing for it.
pub fn component(runtime: &Runtime) -> Vec<u8> {
    let position = Runtime::SHIPPED.iter().position(|shipped| shipped == runtime).expect("there is no other runtime");
    let mut bytes = Vec::new();
    GzDecoder::new(COMPONENTS[position]).read_to_end(&mut bytes).expect("a test unpacks each runtime");
    bytes
}

#[cfg(test)]
mod tests {
    use bout_core::Digest;

    use super::*;

    #[test]
    fn each_runtime_has_its_digest() {
        for runtime in Runtime::SHIPPED {
            assert_eq!(Digest::of(&component(runtime)), runtime.digest, "{}", runtime.title);
        }
    }
}
