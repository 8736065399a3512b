//! Plays leagues into a store, verifies them and merges their shards. Knows no game and no WebAssembly.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod merge;
mod play;
mod shards;
mod verdict;
mod verify;
mod verify_replay;

use bout_core::{HostFailure, Record};
use bout_league::Slot;
use bout_store::StoreError;
pub use merge::{Merge, MergeError, Programs};
pub use play::{play_each, play_in_order, play_missing, play_unstored};
use rayon::ThreadPool;
pub use shards::Shards;
pub use verdict::{Finding, Verdict};
pub use verify::{Rerun, verify_league, verify_shard_of, verify_with_totals};
pub use verify_replay::verify_replay;

/// Plays the matches of one league, whose bots it has loaded.
pub trait MatchRunner: Sync {
    /// The threads that matches are spread over.
    fn threads(&self) -> &ThreadPool;

    fn play(&self, slot: Slot) -> Result<Record, HostFailure>;
}

/// The name that [`MatchRunner`] had in 1.0.0.
#[doc(hidden)]
pub use MatchRunner as Engine;

/// Told how much work there is, and then as each part is done.
pub trait Progress: Sync {
    fn begin(&self, _matches: u64) {}

    fn advance(&self, _matches: u64) {}

    /// Asked before each match, on the thread that would play it. An error stops the work; finished matches are kept.
    fn may_continue(&self) -> Result<(), HostFailure> {
        Ok(())
    }
}

impl Progress for () {}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Host(#[from] HostFailure),
    #[error(transparent)]
    Store(#[from] StoreError),
}
