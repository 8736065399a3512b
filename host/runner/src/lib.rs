//! Plays leagues into a store, verifies them and merges their shards. Knows no game and no WebAssembly.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod merge;
mod play;
mod shards;
mod spread;
mod v1;
mod verdict;
mod verify;
mod verify_replay;

use bout_core::{HostFailure, MatchFailure, MatchRecord};
use bout_league::MatchSlot;
use bout_store::StoreError;
pub use merge::{MergeError, MergeFailure, Merged, Programs, ShardMerge};
pub use play::{play_league, play_league_into};
use rayon::ThreadPool;
pub use shards::Shards;
pub use spread::{try_each, try_in_order};
/// The name that [`MatchRunner`] had in 1.0.0.
#[doc(hidden)]
pub use v1::MatchRunner as Engine;
pub use v1::{
    MatchRunner, Merge, Rerun, play_each, play_in_order, play_missing, play_unstored, verify_league, verify_replay,
    verify_shard_of,
};
pub use verdict::{Finding, Verdict};
pub use verify::{PlayAgain, verify_with_totals};
pub use verify_replay::verify_match;

/// Plays the matches of one league, whose bots it has loaded.
pub trait MatchPlayer: Sync {
    /// The threads that matches are spread over.
    fn threads(&self) -> &ThreadPool;

    fn play(&self, slot: &MatchSlot) -> Result<MatchRecord, MatchFailure>;
}

/// Told how much work there is, and then as each part is done.
pub trait Progress: Sync {
    /// It is called again with the new total when the finals begin.
    fn begin(&self, _matches: u64) {}

    fn advance(&self, _matches: u64) {}

    /// Asked before each match, on the thread that would play it. An error stops the work; finished matches are kept.
    fn may_continue(&self) -> Result<(), HostFailure> {
        Ok(())
    }
}

impl Progress for () {}

/// Why a league stopped. What was played before is kept.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Match(#[from] MatchFailure),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Why a check stopped. A game that fails is a difference there, and not an error.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Host(#[from] HostFailure),
    #[error(transparent)]
    Store(#[from] StoreError),
}
