//! Leagues on disk: one folder with a SQLite file and the bots' bytes. Knows no game.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod calls;
mod custom;
mod database;
mod draft;
mod error;
mod matches;
mod packing;
mod programs;
mod read_league;
mod rows;
mod schema;
mod seal;
mod store;
mod v1;
mod write_league;
mod writer;

pub use bout_files::write_atomically;
pub use draft::Draft;
pub use error::{StoreError, is_host_failure};
pub use matches::MatchRow;
pub use programs::{Found, program_path};
pub use rows::Run;
pub use schema::{LEAGUE_FORMAT, Schema};
pub use seal::{Seal, Totals};
pub use store::Store;
pub use v1::{Gap, StoredMatch};
pub use writer::{Writer, awaits_finalists};
