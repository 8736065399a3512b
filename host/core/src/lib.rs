//! The engine's vocabulary and its match loop. Knows no game, no WebAssembly and no disk.

mod amount;
mod difference;
mod digest;
mod game;
mod limits;
mod match_loop;
mod player;
mod program;
mod record;
mod recorded;
mod referee;
mod replay;
mod rules;
pub mod seed;
pub mod text;

pub use amount::{AmountError, parse_amount, short_amount, short_bytes};
pub use difference::{BOTS_GIVE, Difference, RULES_GIVE, between_records};
pub use digest::{Digest, Preimage};
pub use game::{Figure, Game, Narrate};
pub use limits::{Bank, Fuel, Limit, Limits, MOST_FUEL};
pub use match_loop::play;
pub use player::{Fault, FaultReport, HostFailure, LogEntry, Player, Reply};
pub use program::{Program, ProgramKind};
pub use record::{Call, Contestant, Lineup, Outcome, Record, Seat};
pub use recorded::Recorded;
pub use referee::{Referee, Refereed};
pub use replay::{REPLAY_FORMAT, Replay, ReplayError};
pub use rules::{GameKind, RulesDraft, RulesError};
