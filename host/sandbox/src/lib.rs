//! Admits, meters and runs bots on wasmtime. The only crate that knows WebAssembly at run time.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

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
mod live;
mod log;
mod meter;
mod module_script;
mod paced;
mod player;
pub mod prices;
mod profile;
mod reported;
mod sandbox;
mod script;
mod script_files;
mod script_loading;
mod script_start;
mod shortcut;
mod symbols;
mod tracing;
mod unpooled;
mod wasi;

pub use bot::{Bot, LoadError};
pub use engine::{Backend, EngineOptions};
pub use live::{LiveMatch, SeatView, Seating, SubmitError};
pub use paced::Pace;
pub use player::{Diagnostics, Watch};
pub use prices::{EARLIER_METERS, METER};
pub use profile::{Scope, Subject};
pub use sandbox::Sandbox;
pub use script::SCRIPT_RUNTIME;
pub use tracing::{FunctionFuel, Profile, Stack};

#[deprecated(since = "1.1.0", note = "renamed to `Diagnostics`")]
pub type Insight = Diagnostics;
