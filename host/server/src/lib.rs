//! The ladder: teams enter bots, the server plays them, and anybody can check a closed season.
//!
//! `ladder.db` holds all that can't be made again, and each season's league folder follows from it. So a kill at any
//! moment loses only matches that were not stored yet. [`HostEngine`] loads and plays the bots, with the `bout` library.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod backlog;
mod child;
pub mod client;
mod closing;
mod confined;
mod engine;
mod entering;
mod host_engine;
mod ladder;
mod players;
mod playground;
mod records;
mod removals;
mod results;
mod roster;
mod season;
mod shares;
mod tokens;
mod v1;
mod watchdog;
mod web;

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::UNIX_EPOCH,
};

pub use bout_season::{Audit, Claims, Closing, Receipt, Removal, SeasonTerms, Terms, Unpacked, is_download};
pub use bout_store::is_host_failure;
pub use child::{ChildTask, own_program, try_candidate};
pub use closing::{ClosedSeason, close_season};
pub use confined::{Allowance, OVER_MEMORY_STATUS};
pub use engine::{Engine, LOG_THREADS, LoadedBot, Logs, Pace, SeasonGame, SeasonSetup, SeatLogs, SeatPace};
pub use entering::{Accepted, Bounds, PUBLICITY};
pub use host_engine::HostEngine;
pub use ladder::Ladder;
pub use playground::Playground;
pub use records::{LADDER_FORMAT, Records};
pub use tokens::Team;
pub use v1::Opening;
pub use watchdog::start_watchdog;
pub use web::{PracticeQuota, Welcome, serve, serve_locally, serve_with};

/// A panic on one page must not take the others with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In seconds. No result may depend on it.
fn unix_time() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}
