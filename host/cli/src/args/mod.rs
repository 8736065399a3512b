//! The flags that several commands share.

mod global;
mod ladder;
mod league;

pub use global::GlobalArgs;
pub use ladder::{AdmissionArgs, open_or_create_ladder};
pub use league::{LeagueArgs, LimitArgs, MatchArgs, check_is_not_a_bot};
