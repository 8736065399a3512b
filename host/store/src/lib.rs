//! Leagues on disk: one folder with a SQLite file and the bots' bytes. Knows no game.

mod calls;
mod database;
mod draft;
mod error;
mod files;
mod matches;
mod programs;
mod schema;
mod seal;
mod store;
mod writer;

pub use draft::Draft;
pub use error::StoreError;
pub use files::{read_regular, sync_name, unless_absent, write_atomically, write_inside};
pub use matches::StoredMatch;
pub use programs::Found;
pub use schema::{LEAGUE_FORMAT, Schema};
pub use seal::{Seal, Totals};
pub use store::{Gap, Store};
pub use writer::Writer;
