//! Runs game bots as sandboxed WebAssembly, meters them in fuel, and verifies every match bit for bit.
//!
//! This crate is the engine behind the `bout` command and its ladder. It prints nothing: results are values, progress and
//! warnings go to an [`Observer`], and every failure is an [`Error`] with an [`ErrorKind`].
//!
//! A [`Plan`] says who plays, and under which rules and limits. A [`Host`] does the work.
//!
//! | To | Call |
//! |---|---|
//! | Play one match | [`Host::play`] |
//! | Take a seat yourself, step by step | [`Host::load`], then [`Field::start_match`] |
//! | Let another process take seats | [`Host::environment`] |
//! | Run a new build on a recorded match | [`Host::rerun`] |
//! | Play a league, or merge its shards | [`Host::league`], [`Host::merge`] |
//! | Verify a league, a season or a replay | [`Host::verify`] |
//! | Read what was stored | [`StoredLeague`], [`ReplayFile`], [`Host::report`] |
//! | Try a bot, compare two, or profile one | [`Host::trial`], [`Host::compare`], [`Host::profile`] |
//! | Choose a budget, or rules | [`Host::tune`], [`Host::sweep`] |
//! | Make, check and pack a game of your own | [`Host::new_game`], [`Host::check_game`], [`Host::game_file`] |
//! | Make and build a bot's folder | [`Host::new_bot`], [`Host::build`], [`Host::toolchains`] |
//!
//! # Play a league and verify it
//!
//! ```
#![doc = include_str!("../examples/league.rs")]
//! ```
//!
//! # Step through a match
//!
//! ```
#![doc = include_str!("../examples/step.rs")]
//! ```
//!
//! # Options
//!
//! Later releases may add fields to a struct of options. Start from its `default()`, and set the fields that you need.
#![deny(missing_docs, clippy::print_stdout, clippy::print_stderr)]

mod bot_source;
mod building;
mod bundling;
mod comparison;
mod doubts;
mod environment;
mod error;
mod field;
pub mod files;
mod game;
mod host;
mod house;
mod league;
mod loading;
mod merge;
mod observer;
mod params;
mod plan;
#[doc(hidden)]
pub mod practice;
mod profile;
mod repeating;
mod replay_file;
mod report;
mod rerun;
mod stepping;
mod stored;
mod study;
pub mod sweep;
mod trial;
pub mod tuning;
mod verification;

pub use bot_source::{BotSource, MAX_BOT_BYTES};
pub use bout_builder::{Diagnosis, Form, Health};
pub use bout_core::{
    Call, Contestant, Difference, Digest, Fault, FaultReport, Fuel, Limit, Limits, LogEntry, MatchOutcome as Outcome,
    MatchRecord as Record, MatchReplay as Replay, Params, Program, ProgramKind, Runtime, ScriptLanguage, SeatRecord,
    SeatSet, Usage, Violation, WonDrawnLost,
};
pub use bout_league::{
    BotStanding as Standing, Layout, LeagueSummary as Summary, Pair, RankBy, Removed, ScoreLead, Settings, Shard, Sprt,
    Verdict as Decision,
};
pub use bout_runner::{Finding, Verdict};
pub use bout_sandbox::{Backend, FunctionFuel, METER};
pub use bout_season::{Audit, Honoured, Receipt};
pub use building::{BuiltBot, LanguageStatus, NewBot, Toolchains, enclosing_bot_folder};
pub use comparison::{CompareOptions, Comparison, Side};
pub use doubts::FirstFault;
pub use environment::{ENV_PROTOCOL, Environment, EnvironmentOptions};
pub use error::{Error, ErrorKind, Result};
pub use field::{Field, PlayedMatch};
pub use game::{Game, GameCheck, GameCheckOptions, GameStart, HouseBot, NewGame, TableFigures, example_games};
pub use host::Host;
pub use house::{games, house_bots};
pub use league::{LeagueOptions, PlayedLeague};
pub use merge::{MergeOptions, MergedLeague};
pub use observer::{Observer, Progress};
pub use plan::{LeagueFile, Plan, parse};
pub use profile::{CallFuel, Profile, ProfileOptions, ProfileScope};
pub use replay_file::ReplayFile;
pub use report::{Report, ReportOptions};
pub use rerun::{Rerun, RerunOptions, RerunStep};
pub use stepping::{Match, MatchOptions, Player};
pub use stored::{LeagueResults, Loss, StoredLeague};
pub use trial::{FuelNeeded, Trial, TrialFuel};
pub use verification::{Findings, Naming, Sample, VerifyOptions};
