//! How the foe searches, and where to hide from it.

use bout_sdk::Rng;
use bout_sdk::baseball::{Code, Observation, Scored};
use house_baseball::CodeSet;

use crate::slowness::Slowness;

/// An order is trusted once the foe has kept to it for this many guesses in a row that had a choice.
const PROOF: u32 = 3;
/// Secrets are drawn from at least this many of the largest codes.
const NARROWEST: u32 = 6;

pub struct Hiding {
    /// What my secret may still be, as far as the foe can know.
    foe_left: CodeSet,
    /// The foe's current runs of guessing the lowest code that fits, and the highest.
    runs: [u32; 2],
    /// The foe's first guess, and for how many rounds in a row it has been that.
    opening: (Code, u32),
    /// The foe's guesses this round.
    guesses: u8,
    /// How many of the largest codes a secret is drawn from.
    window: u32,
    /// The rank of the last secret.
    secret: Option<usize>,
    /// Whether that secret held out for longer than most.
    held_out: bool,
}

impl Hiding {
    pub fn new(all: CodeSet) -> Self {
        let window = all.count() / 40;
        Self { foe_left: all, runs: [0; 2], opening: (0, 0), guesses: 0, window, secret: None, held_out: false }
    }

    pub fn watch(&mut self, seen: &Observation) {
        if let Some(theirs) = seen.theirs {
            self.note_guess(theirs);
        }
        if seen.ended.is_none() {
            return;
        }
        let digits = self.foe_left.table().digits;
        let found = seen.theirs.is_some_and(|theirs| theirs.score.strikes == digits);
        // Luck finds a code this soon one round in ten. A foe that does better has noticed where I hide.
        let window = if found && self.guesses <= digits { self.window * 3 } else { self.window * 4 / 5 };
        self.held_out = if found { self.guesses >= digits + 3 } else { self.held_out || self.guesses >= digits + 2 };
        self.guesses = 0;
        self.foe_left.refill();
        self.window = window.clamp(NARROWEST, self.foe_left.count());
    }

    /// The chance that the foe's next guess is my secret.
    pub fn danger(&self) -> f32 {
        let known = match self.runs.map(|run| run >= PROOF) {
            [true, _] => self.foe_left.lowest(),
            [_, true] => self.foe_left.highest(),
            _ => return 1.0 / self.foe_left.count() as f32,
        };
        f32::from(u8::from(self.secret.is_some_and(|rank| self.foe_left.table().codes[rank] == known)))
    }

    /// The rank of the next secret. Large ones win ties, so it takes the largest that is safe.
    pub fn choose_secret(&mut self, slowness: &Slowness, rng: &mut Rng) -> usize {
        let slowest = |guesses: &[u8]| (0..guesses.len()).max_by_key(|&rank| guesses[rank]);
        let known = match self.runs.map(|run| run >= PROOF) {
            [true, _] => slowest(&slowness.from_below),
            [_, true] => slowest(&slowness.from_above),
            // A foe that always opens alike may well search alike, and be just as slow again.
            _ => self.secret.filter(|_| self.held_out && self.opening.1 >= PROOF),
        };
        let secret = known.unwrap_or_else(|| slowness.from_below.len() - 1 - rng.below(self.window) as usize);
        self.held_out &= self.secret == Some(secret);
        *self.secret.insert(secret)
    }

    fn note_guess(&mut self, theirs: Scored) {
        if self.foe_left.count() > 2 {
            for (run, next) in self.runs.iter_mut().zip([self.foe_left.lowest(), self.foe_left.highest()]) {
                *run = if theirs.guess == next { *run + 1 } else { 0 };
            }
        }
        if self.guesses == 0 {
            self.opening = (theirs.guess, if self.opening.0 == theirs.guess { self.opening.1 + 1 } else { 1 });
        }
        self.guesses += 1;
        self.foe_left.keep_fitting(theirs);
    }
}
