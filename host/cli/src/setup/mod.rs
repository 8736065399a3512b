//! From flags and files to a field of bots that is ready to play.

mod bot_source;
mod global;
mod league_args;
mod league_file;
mod plan;
mod rematch;
mod rules;
mod toml_file;
mod typed;

pub use bot_source::{BotSource, Place};
pub use global::GlobalArgs;
#[cfg(test)]
pub use global::Switch;
pub use league_args::{LeagueArgs, MatchArgs, parse_assignment, parse_sample};
pub use plan::Plan;
pub use rematch::Rematch;
pub use typed::Typed;
