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
mod meetings;
mod network;
mod pair_tally;
mod pairing;
mod pairing_tally;
mod ranking;
mod ratings;
mod rivalry;
mod schedule;
mod score_gaps;
mod scores;
mod shard;
mod sprt;
mod standing;
mod statistics_v1;
mod summary;
mod tally;
pub mod tuning;
mod v1;
mod variances;
mod versions;

pub use cycles::{Cycles, MOST_CYCLES};
pub use elo::Rating;
pub use layout::{Layout, RankBy};
pub use league::{Arrival, Entry, League, Settings, check_name, unique_name};
pub use measure::{Bound, Measure, Threshold};
pub use pair_tally::{MatchResult, PairTally};
pub use pairing::{MatchBrief, MatchSlot, Pairing};
pub use pairing_tally::{PairingTally, Totals};
pub use ranking::finalists;
pub use rivalry::{Rivalry, Showing};
pub use schedule::{MAX_DRAWN_PAIRINGS, MAX_FULL_PAIRINGS, Timetable};
pub use score_gaps::ScoreLead;
pub use shard::Shard;
pub use sprt::{Sprt, Verdict, log_likelihood_ratio};
pub use standing::{BotStanding, Pair, Replaced};
pub use statistics_v1::{Evidence, Standing, Summary, cycles, ratings};
pub use summary::LeagueSummary;
pub use tally::{MAX_ENDINGS, OTHER_ENDINGS, Stage, Tally};
pub use v1::{Schedule, Slot};
pub use versions::{Removed, team_and_version, versioned};
