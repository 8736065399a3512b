//! Number baseball (Bulls and Cows) as a race: find the foe's secret first.

#[doc(hidden)]
pub mod abi;
mod codes;

pub use codes::{Code, Score, all_codes, is_code, score};

/// A baseball bot. Name the type in [`baseball_bot!`](crate::baseball_bot) to export it.
pub trait Bot {
    /// Called before the first round, and again if the bot is restarted after a fault.
    fn start(setup: Setup) -> Self;

    /// Answers with a secret or a guess, as `seen.ask` says. An answer that is no code is a violation.
    fn observe(&mut self, seen: &Observation) -> Code;
}

/// The figures that a match is played by. The default is the `standard` preset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// In a code: 3 or 4.
    pub digits: u8,
    /// In a match; all are played.
    pub rounds: u8,
    /// After this many turns, the larger secret wins the round.
    pub turn_limit: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self { digits: 3, rounds: 31, turn_limit: 30 }
    }
}

/// What a bot is told when it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// This bot's own seed, for [`Rng`](crate::Rng). It tells nothing about the foe's.
    pub seed: u64,
    /// The match's rules.
    pub rules: Rules,
    /// Zero at first. After a restart: the rounds won so far, less one that the next observation reports.
    pub won: u8,
    /// Likewise, the rounds lost.
    pub lost: u8,
    /// Likewise, the rounds drawn.
    pub drawn: u8,
    /// After a restart in mid-round: the secret that this bot had picked.
    pub secret: Option<Code>,
}

/// What the answer to an observation is taken as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ask {
    /// A round begins.
    #[default]
    Secret,
    /// A turn begins.
    Guess,
    /// The match is over; the answer is ignored.
    Nothing,
}

/// A guess, and what it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scored {
    /// The code that was guessed.
    pub guess: Code,
    /// Its strikes and balls.
    pub score: Score,
}

impl Scored {
    /// Whether `secret` would have given this score.
    #[inline]
    pub fn fits(&self, secret: Code, digits: u8) -> bool {
        score(self.guess, secret, digits) == self.score
    }
}

/// How a round ended for this bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Won,
    Lost,
    Drawn,
}

/// The end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundResult {
    /// For this bot.
    pub verdict: Verdict,
    /// `None` if the foe gave no code.
    pub foe_secret: Option<Code>,
}

/// What a bot is told before each answer. The default is a match's first observation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Observation {
    /// What to answer with.
    pub ask: Ask,
    /// Rounds finished so far.
    pub round: u8,
    /// Turns finished in this round.
    pub turn: u8,
    /// This bot's guess since the last observation; `None` if there was none, or it was void.
    pub mine: Option<Scored>,
    /// The foe's, likewise.
    pub theirs: Option<Scored>,
    /// The round that ended since the last observation.
    pub ended: Option<RoundResult>,
}
