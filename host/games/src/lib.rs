//! The games, as pure rules on integers. Knows nothing of WebAssembly.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

pub mod arena;
pub mod baseball;
mod calls;
mod texts;

use bout_core::GameKind;
pub use texts::{Texts, texts};

/// Every game, the default first.
pub const GAMES: &[GameKind] = &[GameKind::of::<arena::Arena>(), GameKind::of::<baseball::Baseball>()];
