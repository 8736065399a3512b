//! Counting results, and the score that they give.

use std::{fmt, ops::AddAssign};

use serde::{Deserialize, Serialize};

use crate::{MatchOutcome, Seat};

/// How many matches a bot won, drew and lost. It prints as `12-3-5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WonDrawnLost {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
}

impl WonDrawnLost {
    /// One match, as the bot in `seat` had it.
    #[inline]
    pub fn of(winner: Option<Seat>, seat: Seat) -> Self {
        let won = winner == Some(seat);
        let drawn = winner.is_none();
        Self { won: won.into(), drawn: drawn.into(), lost: (!won && !drawn).into() }
    }

    /// One match, as the bot in `seat` had it. First place alone is won, a shared first place is drawn, and any other is lost.
    #[inline]
    pub fn of_seat(outcome: &MatchOutcome, seat: usize) -> Self {
        let won = outcome.winner == Some(seat);
        let drawn = !won && outcome.places[seat] == 1 && outcome.places.len() > 1;
        Self { won: won.into(), drawn: drawn.into(), lost: (!won && !drawn).into() }
    }

    /// The same matches, as the foe had them.
    pub fn reversed(self) -> Self {
        Self { won: self.lost, drawn: self.drawn, lost: self.won }
    }

    pub fn matches(self) -> u64 {
        self.won + self.drawn + self.lost
    }

    /// Two for each win, and one for each draw.
    #[inline]
    pub fn half_points(self) -> u64 {
        2 * self.won + self.drawn
    }

    /// The share of the points, from 0 to 1, with a draw as half a win. 0 if there are no matches.
    pub fn score(self) -> f64 {
        self.half_points() as f64 / (2 * self.matches()).max(1) as f64
    }
}

impl AddAssign for WonDrawnLost {
    fn add_assign(&mut self, more: Self) {
        self.won += more.won;
        self.drawn += more.drawn;
        self.lost += more.lost;
    }
}

impl fmt::Display for WonDrawnLost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.won, self.drawn, self.lost)
    }
}
