//! What module scripts are made of: the runtimes' bytes, bundles of several files, and source maps. It runs nothing.
//!
//! This crate is internal; the supported API is `bout`.

mod bundle;
mod runtimes;
mod source_map;

pub use bundle::{Bundle, is_source, normalise};
pub use runtimes::component;
pub use source_map::SourceMap;
