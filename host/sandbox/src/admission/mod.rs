//! What a file must pass before it is compiled: it is recognised, validated and measured, and then rewritten.

pub mod caps;
mod effort;
mod features;
mod interfaces;
mod merges;
mod native_frame;
mod recognise;
mod rewrite;
mod scan;
mod scan_module;

pub(crate) use features::ENGINE_FEATURES;
pub(crate) use interfaces::{FILES, INSPECTOR, LOADER, MODULE_SCRIPT, game_interface};
pub use native_frame::{MAX_BYTES_PER_UNIT, MAX_FRAME_BYTES};
pub(crate) use rewrite::start_export;
use serde::{Deserialize, Serialize};

/// A component that is safe to compile.
pub struct Admitted {
    /// With the stack counter added, and its start functions exported instead of run.
    pub wasm: Vec<u8>,
    pub facts: Facts,
}

/// What the host needs to know of a component to run it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// The games whose interfaces it exports.
    pub games: Vec<String>,
    /// Bytes, over all its memories, before it grows any.
    pub initial_memory: u64,
    pub start_functions: u32,
}

/// Why a file can't be a bot, and what to do. It reads on from the file's name and a colon.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Who a component comes from. Only our own script runtimes may import the script loader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Author,
    ScriptRuntime,
}

pub fn admit(bytes: &[u8], origin: Origin) -> Result<Admitted, Refusal> {
    recognise::component(bytes)?;
    let scan = scan::component(bytes, origin)?;
    let wasm = rewrite::component(bytes, &scan)?;
    Ok(Admitted { wasm, facts: scan.facts })
}

/// The source that decides what [`admit`] gives, so that compiled code is never reused across a change to it.
pub(crate) const SOURCE: [&str; 10] = [
    include_str!("caps.rs"),
    include_str!("effort.rs"),
    include_str!("features.rs"),
    include_str!("interfaces.rs"),
    include_str!("merges.rs"),
    include_str!("native_frame.rs"),
    include_str!("rewrite.rs"),
    include_str!("scan.rs"),
    include_str!("scan_module.rs"),
    include_str!("../prices.rs"),
];
