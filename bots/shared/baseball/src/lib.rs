//! What baseball's house bots share: sets of codes that filter 64 at a time, and the search for a good guess.

mod code_set;
mod split;
mod table;

pub use code_set::CodeSet;
pub use split::{CLASSES, Splitter, score_class, spread};
pub use table::Table;
