//! Plays leagues into a store, verifies them and merges their shards, on any engine. Knows no game and no WebAssembly.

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

/// One league's bots, ready to play.
pub trait Engine: Sync {
    /// The threads that matches are spread over.
    fn threads(&self) -> &ThreadPool;

    fn play(&self, slot: Slot) -> Result<Record, HostFailure>;
}

/// Told how much work there is, and then as each part is done.
pub trait Progress: Sync {
    fn begin(&self, _matches: u64) {}

    fn advance(&self, _matches: u64) {}
}

impl Progress for () {}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Host(#[from] HostFailure),
    #[error(transparent)]
    Store(#[from] StoreError),
}
