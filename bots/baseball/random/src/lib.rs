//! `random` ignores the answers, and only takes care not to repeat a guess within a round.

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup, all_codes};

pub struct Random {
    /// This round's guesses come first.
    codes: Vec<Code>,
    rng: Rng,
}

impl Bot for Random {
    fn start(setup: Setup) -> Self {
        Self { codes: all_codes(setup.rules.digits), rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        // A round has at most 255 turns, so some codes are always untried.
        let tried = if seen.ask == Ask::Guess { usize::from(seen.turn) } else { 0 };
        let untried = &mut self.codes[tried..];
        untried.swap(0, self.rng.below(untried.len() as u32) as usize);
        untried[0]
    }
}

bout_sdk::baseball_bot!(Random);
