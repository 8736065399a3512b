//! The library's results as text for the terminal.

pub mod game;
pub mod league;
pub mod matches;
pub mod profile;
pub mod rerun;
pub mod sweep;
pub mod tuning;
pub mod verification;
