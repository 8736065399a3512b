//! Who played a match of a built-in game, and all that is kept of it. Every state follows from these by the rules.

use std::{borrow::Cow, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::{Digest, Fault, Fuel, Game, Limits, seating};

/// What happened in a match, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// By seat, the fuel of each start.
    pub starts: [Vec<Fuel>; 2],
    /// Both seats' calls, step by step.
    pub steps: Vec<[Call; 2]>,
    pub violations: [u32; 2],
    pub outcome: Outcome,
    /// Covers what happened.
    pub hash: Digest,
    /// Covers `hash`, who played and at what cost.
    pub meter_hash: Digest,
}

impl Record {
    pub fn calls(&self, seat: Seat) -> impl Iterator<Item = &Call> {
        self.steps.iter().map(move |step| &step[seat.index()])
    }
}

/// One `observe`. A fault while starting is the answer to the call that it was started for, with no fuel of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The command as [`Game::pack`] gives it.
    pub answer: Result<u16, Fault>,
    pub fuel: Fuel,
}

impl Call {
    pub fn fault(&self) -> Option<Fault> {
        self.answer.err()
    }

    pub fn command<G: Game>(&self) -> Option<G::Command> {
        self.answer.ok().and_then(G::unpack)
    }
}

/// All that is settled before a match begins, bar the rules.
#[derive(Clone, Copy, Debug)]
pub struct Lineup<'a> {
    pub seed: Digest,
    /// In seat order.
    pub bots: [&'a Contestant; 2],
    /// As [`Equipment::match_meter`](crate::Equipment::match_meter) gives it.
    pub meter: &'a str,
}

impl Lineup<'_> {
    pub(crate) fn meter_hash(&self, hash: Digest, starts: &[Vec<Fuel>; 2], steps: &[[Call; 2]]) -> Digest {
        let bots = self.bots.into_iter().zip(starts);
        seating::meter_hash(hash, self.meter, bots, steps.len(), steps.as_flattened().iter())
    }
}

/// A bot as a replay knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    /// Of the component's bytes, or of the script's own.
    pub sha256: Digest,
    pub limits: Limits,
}

impl Contestant {
    /// A seat whose commands did not come from a sandboxed bot. Its digest is that of a text which is no bot.
    #[doc(hidden)]
    pub fn outside(name: String, limits: Limits) -> Self {
        Self { name, sha256: *OUTSIDE, limits }
    }

    /// Whether a person or another program played this seat, from outside the sandbox.
    pub fn is_outside(&self) -> bool {
        self.sha256 == *OUTSIDE
    }
}

static OUTSIDE: LazyLock<Digest> = LazyLock::new(|| Digest::of(b"played from outside"));

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Option<Seat>,
    pub reason: Cow<'static, str>,
}

impl Outcome {
    pub const FORFEIT: &'static str = "forfeit";

    /// The seat with the higher figure wins, and equal figures draw.
    pub fn by<T: Ord>(figures: [T; 2], reason: &'static str) -> Self {
        Self { winner: Seat::with_more(figures), reason: Cow::Borrowed(reason) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    pub fn with_more<T: Ord>([first, second]: [T; 2]) -> Option<Self> {
        (first != second).then(|| if first > second { Self::First } else { Self::Second })
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat as u8
    }
}

impl TryFrom<u8> for Seat {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::BOTH.get(usize::from(number)).copied().ok_or_else(|| format!("{number} is not a seat"))
    }
}
