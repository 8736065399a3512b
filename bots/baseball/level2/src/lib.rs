//! `level2` guesses any code that fits. Its very large secrets win ties, but are a habit that a foe can use.

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup};
use house_baseball::CodeSet;

const FAVOURITES: usize = 16;

pub struct Level2 {
    favourites: &'static [Code],
    left: CodeSet,
    rng: Rng,
}

impl Bot for Level2 {
    fn start(setup: Setup) -> Self {
        let left = CodeSet::all(setup.rules.digits);
        let codes = left.table().codes;
        Self { favourites: &codes[codes.len() - FAVOURITES..], left, rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        self.left.follow(seen);
        match seen.ask {
            Ask::Secret => *self.rng.pick(self.favourites).expect("there are favourites"),
            Ask::Guess | Ask::Nothing => self.left.pick(&mut self.rng),
        }
    }
}

bout_sdk::baseball_bot!(Level2);
