//! Admits, meters and runs bots on wasmtime. The only crate that knows WebAssembly at run time.

pub mod admission;
mod bindings;
mod bot;
mod cache;
mod deep_stack;
mod engine;
mod faults;
mod games;
mod guest;
mod imports;
mod log;
mod meter;
mod paced;
mod player;
pub mod prices;
mod profile;
mod sandbox;
mod script;
mod shortcut;
mod wasi;

pub use bot::{Bot, LoadError};
pub use engine::{Backend, EngineOptions};
pub use paced::Pace;
pub use player::{Insight, Watch};
pub use prices::{EARLIER_METERS, METER};
pub use profile::{FunctionFuel, Profile, Scope, Stack, Subject};
pub use sandbox::Sandbox;
pub use script::SCRIPT_RUNTIME;
