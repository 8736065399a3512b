//! Runs a bot written on the Rust SDK as native code in the host's match loop: no sandbox, no meter, and the same `hash`.
//! It is the yardstick for what the sandbox costs, and how the house bots' source is tested.

mod arena;
mod baseball;

use bout_core::Player;
use bout_games::arena::Arena;

/// The bots of the arena's default league, in the order of their names.
pub const DEFAULT_FIVE: [&str; 5] = ["cadence", "rusher", "sniper", "trapper", "turtle"];

/// One of the [`DEFAULT_FIVE`].
pub fn arena_bot(name: &str) -> Option<Box<dyn Player<Arena> + Send>> {
    Some(match name {
        "cadence" => Native::<arena_cadence::Cadence>::boxed(),
        "rusher" => Native::<arena_rusher::Rusher>::boxed(),
        "sniper" => Native::<arena_sniper::Sniper>::boxed(),
        "trapper" => Native::<arena_trapper::Trapper>::boxed(),
        "turtle" => Native::<arena_turtle::Turtle>::boxed(),
        _ => return None,
    })
}

/// An SDK bot of either game as a [`Player`]. It reports no fuel, and its panics are the caller's. A bot that reads its
/// fuel is answered by [`bout_sdk::testing`].
pub struct Native<B>(Option<B>);

impl<B> Default for Native<B> {
    fn default() -> Self {
        Self(None)
    }
}

impl<B> Native<B> {
    pub fn boxed() -> Box<Self> {
        Box::default()
    }

    fn started(&mut self) -> &mut B {
        self.0.as_mut().expect("the match loop starts a player before it asks")
    }
}
