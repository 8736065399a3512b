//! Admits, meters and runs bots on wasmtime. The only crate that knows WebAssembly at run time.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

pub mod admission;
mod bindings;
mod bot;
mod built_in;
mod cache;
mod compiling;
mod custom;
mod deep_stack;
mod direct;
mod engine;
mod faults;
mod games;
mod guest;
mod host_calls;
mod imports;
mod linked;
mod live;
mod log;
mod meter;
mod module_script;
mod opening;
mod param_reads;
mod player;
mod playing;
pub mod prices;
mod profile;
mod protocol;
mod reported;
mod rerun;
mod sandbox;
mod script;
mod script_files;
mod script_loading;
mod script_start;
mod stopped;
mod symbols;
mod tracing;
mod unpooled;
mod wasi;

pub use bot::{Bot, LoadError, RANDOM_BOT};
pub use custom::{Exercise, GameTerms, HostedGame, Probe, Style, Viewer};
pub use engine::{Backend, EngineOptions, Speedups};
pub use games::{built_in_types, has_built_in_types};
pub use live::{LiveMatch, Observed, SeatView, SubmitError, Table};
pub use log::DEFAULT_LOG_BYTES;
pub use player::{Diagnostics, Watch};
pub use playing::{Played, SeatPace};
pub use prices::{EARLIER_METERS, METER};
pub use profile::{Scope, SeatSubject, Subject};
pub use protocol::RefereeUse;
pub use rerun::{Fed, FedStart, FedStep, RecordedSeat};
pub use sandbox::Sandbox;
pub use script::SCRIPT_RUNTIME;
pub use tracing::{FunctionFuel, Profile, Stack};

#[deprecated(since = "1.1.0", note = "renamed to `Diagnostics`")]
pub type Insight = Diagnostics;
