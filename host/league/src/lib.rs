//! Schedules, standings and statistics: values in, values out. Knows no game, no bot's code and no disk.

mod league;
mod schedule;
mod summary;
mod tally;

pub use league::{Entry, League, Settings, check_name, unique_name};
pub use schedule::{Schedule, Slot};
pub use summary::{Pair, Standing, Summary};
pub use tally::{MatchResult, PairTally, Tally};
