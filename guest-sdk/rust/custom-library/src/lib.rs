//! Write a bot for a custom game: implement [`game::Bot`], and name the type in [`game_bot!`]. Or write the game's
//! referee: implement [`referee::Referee`], and name the type in [`referee!`].
//!
//! The same source compiles for your own machine, so `cargo test` works; `testing` then stands in for the host.

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod abi;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod allocator;
mod bot;
mod canonical;
pub mod draw;
mod entropy;
mod flags;
pub mod host;
mod params;
mod picture;
#[doc(hidden)]
pub mod print;
pub mod referee;
mod rng;
#[cfg(not(target_arch = "wasm32"))]
pub mod testing;
pub mod time;

// bout generates these three from the game's WIT.
#[doc(hidden)]
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
pub mod bot_bindings;
#[rustfmt::skip]
#[allow(clippy::all, rustdoc::all)]
pub mod game;
#[doc(hidden)]
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
pub mod referee_bindings;

pub use params::{Param, param};
pub use rng::Rng;
