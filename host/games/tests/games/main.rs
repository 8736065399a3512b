//! The games' rules and the match loop, played by scripted players.

mod arena;
mod baseball;
mod conformance;
mod faults;
mod players;
