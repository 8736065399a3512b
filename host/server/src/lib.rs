//! The ladder: teams enter bots, the server plays them, and anybody can check a closed season.
//!
//! Knows no game and no WebAssembly; an [`Engine`] brings both. `ladder.db` holds all that can't be made again, and each
//! season's league folder follows from it, so a kill at any moment costs only matches that were not stored yet.

mod audit;
mod backlog;
mod closing;
mod confined;
mod download;
mod engine;
mod entering;
mod ladder;
mod players;
mod receipt;
mod records;
mod removals;
mod roster;
mod season;
mod shares;
mod terms;
mod tokens;
mod web;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use audit::{Audit, Claims};
pub use closing::{ClosedSeason, close_season};
pub use confined::{Allowance, OVER_MEMORY_STATUS, compile_confined};
pub use download::{Unpacked, is_download};
pub use engine::{Engine, LOG_THREADS, LoadedBot, Logs, Pace};
pub use entering::{Accepted, Bounds, PUBLICITY};
pub use ladder::{Ladder, Opening};
pub use receipt::{Closing, Receipt, Removal};
pub use records::{LADDER_FORMAT, Records, is_host_failure};
pub use terms::Terms;
pub use tokens::Team;
pub use web::serve;

/// A panic on one page must not take the others with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
