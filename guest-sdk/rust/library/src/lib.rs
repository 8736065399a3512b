//! Write a bout bot in Rust: implement [`arena::Bot`] or [`baseball::Bot`], and name the type in [`arena_bot!`] or
//! [`baseball_bot!`].
//!
//! ```
//! #[macro_use] // Sends `println!`, `dbg!` and the like to the bot's log.
//! extern crate bout_sdk;
//!
//! use bout_sdk::arena::{Bot, Command, Observation, Setup};
//!
//! struct Idle;
//!
//! impl Bot for Idle {
//!     fn start(_setup: Setup) -> Self {
//!         Idle
//!     }
//!
//!     fn observe(&mut self, seen: &Observation) -> Command {
//!         println!("the foe is at {:?}", seen.foe.cell);
//!         Command::Wait
//!     }
//! }
//!
//! arena_bot!(Idle);
//! # fn main() {}
//! ```
//!
//! The same source compiles for your own machine, so `cargo test` works; [`testing`] then stands in for the host.

#![warn(missing_docs)]

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod abi;
pub mod arena;
pub mod baseball;
pub mod draw;
mod entropy;
pub mod host;
mod params;
#[doc(hidden)]
pub mod print;
mod rng;
#[cfg(not(target_arch = "wasm32"))]
pub mod testing;
pub mod time;

pub use params::{Param, param};
pub use rng::Rng;
