//! Leagues on disk: one folder with a SQLite file and the bots' bytes. Knows no game.

mod calls;
mod draft;
mod error;
mod matches;
mod programs;
mod schema;
mod seal;
mod store;
mod writer;

pub use draft::Draft;
pub use error::StoreError;
pub use matches::StoredMatch;
pub use programs::{Found, write_atomically};
pub use schema::LEAGUE_FORMAT;
pub use seal::Seal;
pub use store::{Gap, Store};
pub use writer::Writer;
