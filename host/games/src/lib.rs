//! The games, as pure rules on integers. Knows nothing of WebAssembly.

pub mod arena;
pub mod baseball;
mod calls;

use bout_core::GameKind;

/// Every game, the default first.
pub const GAMES: &[GameKind] = &[GameKind::of::<arena::Arena>(), GameKind::of::<baseball::Baseball>()];
