//! A ladder's season as anybody can check it: the commitment, receipts, the download, and their audit. No HTTP.
//!
//! Internal to bout. The supported API is the `bout` crate.

mod audit;
pub mod download;
mod receipt;
mod terms;
mod v1;

pub use audit::{Audit, Claims, Honoured};
pub use download::{Unpacked, is_download};
pub use receipt::{Closing, Link, Receipt, Removal, SeasonFile, extend_chain};
pub use terms::{SeasonTerms, league_entry};
pub use v1::Terms;
