//! What a league of format 2 has beyond its [`Settings`](crate::Settings): a custom game, its seats, and its schedule.

use bout_core::{Digest, MAX_SEATS};
use serde::{Deserialize, Serialize};

/// The default is what format 1 has: a built-in game of two seats, ranked by wins, with every pairing and no finals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// None for a built-in game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_sha256: Option<Digest>,
    /// The runtime of a custom game's referee, if that is a script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub referee_runtime: Option<Digest>,
    /// The number of bots in a match.
    pub seats: usize,
    /// What orders the standings.
    pub rank_by: RankBy,
    /// The number of pairings that each bot is in. None for every pairing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pairings: Option<u32>,
    /// The number of bots that play the finals.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finals: Option<u32>,
}

/// What orders a league's standings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RankBy {
    /// Ratings that are fitted to who placed above whom.
    #[default]
    Wins,
    /// The mean score.
    Score,
}

impl Default for Layout {
    fn default() -> Self {
        Self { game_sha256: None, referee_runtime: None, seats: 2, rank_by: RankBy::Wins, pairings: None, finals: None }
    }
}

impl Layout {
    /// Whether format 1 can express it.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses what no league can have.
    pub fn check(&self) -> Result<(), String> {
        if !(1..=MAX_SEATS).contains(&self.seats) {
            return Err(format!("it has {} seats, but must have from 1 to {MAX_SEATS}", self.seats));
        }
        let of_built_in_game = Self { pairings: self.pairings, finals: self.finals, ..Self::default() };
        if self.game_sha256.is_none() && *self != of_built_in_game {
            return Err("a built-in game has two seats, and is ranked by wins".into());
        }
        if self.pairings == Some(0) {
            return Err("--pairings 0 gives no bot a match; give more, or leave it out for every pairing".into());
        }
        let fewest = self.seats.max(2);
        match self.finals {
            Some(finals) if (finals as usize) < fewest => {
                Err(format!("--finals {finals} is too few for this game's finals; give at least {fewest}"))
            }
            _ => Ok(()),
        }
    }
}
