//! Schedules, standings and statistics: values in, values out. Knows no game, no bot's code and no disk.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod cholesky;
mod conflict;
mod cycles;
mod elo;
mod evidence;
mod layout;
mod league;
mod measure;
mod pairing;
mod ratings;
mod schedule;
mod shard;
mod sprt;
mod summary;
mod tally;
pub mod tuning;
mod v1;
mod versions;

pub use cycles::{Cycles, MOST_CYCLES, cycles};
pub use elo::Rating;
pub use evidence::Evidence;
pub use layout::{Layout, RankBy};
pub use league::{Arrival, Entry, League, Settings, check_name, unique_name};
pub use measure::{Bound, Measure, Threshold};
pub use pairing::{MatchBrief, MatchSlot, Pairing};
pub use ratings::ratings;
pub use schedule::{MAX_DRAWN_PAIRINGS, MAX_FULL_PAIRINGS, Timetable};
pub use shard::Shard;
pub use sprt::{Sprt, Verdict, log_likelihood_ratio};
pub use summary::{Pair, Replaced, Standing, Summary};
pub use tally::{MatchResult, PairTally, Tally};
pub use v1::{Schedule, Slot};
pub use versions::{Removed, team_and_version, versioned};
