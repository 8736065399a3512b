//! The engine's vocabulary and its resumable match. Knows no game, no WebAssembly and no disk.
//!
//! The supported API is the `bout` crate. The items that this crate had in 1.0.0 keep working; newer ones are internal.

mod amount;
mod custom;
mod difference;
mod digest;
mod duel;
mod equipment;
mod failure;
pub mod format;
mod game;
mod limits;
mod match_loop;
mod match_record;
mod match_replay;
mod params;
mod player;
mod program;
mod record;
mod recorded;
mod referee;
mod replay;
mod rulebook;
mod rules;
mod runtime;
mod seating;
pub mod seed;
pub mod text;
mod usage;
mod won_drawn_lost;

pub use amount::{AmountError, parse_amount, short_amount, short_bytes};
pub use custom::{CustomReferee, CustomRules, Recorder, value_in_words};
pub use difference::{BOTS_GIVE, Difference, RULES_GIVE, between_records};
pub use digest::{Digest, Preimage};
pub use duel::{Duel, play};
pub use equipment::Equipment;
pub use failure::{GameFailure, MatchFailure};
pub use game::{AccountLine, Figure, Game, Narrate, StepFilter, WitJson};
pub use limits::{Bank, Fuel, Limit, Limits, MOST_FUEL};
pub use match_loop::{Answer, Finished, Match, Request, State};
pub use match_record::{
    MAX_CUSTOM_STEPS, MAX_REASON_BYTES, MAX_SCORE, MatchOutcome, MatchRecord, SeatRecord, Violation,
};
pub use match_replay::MatchReplay;
pub use params::Params;
pub use player::{DRAWING_PREFIX, Fault, FaultReport, HostFailure, LogEntry, Player, Reply};
pub use program::{GAME_EXTENSION, Program, ProgramKind};
pub use record::{Call, Contestant, Lineup, Outcome, Record, Seat};
pub use recorded::Recorded;
pub use referee::{Referee, Refereed};
pub use replay::{REPLAY_FORMAT, Replay, ReplayError};
pub use rulebook::{BuiltIn, Rulebook, RulebookKind, View};
pub use rules::{GameKind, RulesDraft, RulesError};
pub use runtime::{Runtime, ScriptLanguage};
pub use seating::{MAX_SEATS, SeatSet, Seating};
pub use usage::Usage;
pub use won_drawn_lost::WonDrawnLost;
