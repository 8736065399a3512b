//! `level3` guesses to split the remaining codes best, and hides codes that a search from the lowest is slow to find.

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup};
use house_baseball::{CodeSet, Splitter};

pub struct Level3 {
    left: CodeSet,
    splitter: Splitter,
    rng: Rng,
}

impl Bot for Level3 {
    fn start(setup: Setup) -> Self {
        Self { left: CodeSet::all(setup.rules.digits), splitter: Splitter::default(), rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        self.left.follow(seen);
        match seen.ask {
            Ask::Secret => slow_secret(&self.left, &mut self.rng),
            Ask::Guess | Ask::Nothing => self.splitter.best_guess(&self.left, &mut self.rng),
        }
    }
}

/// Any code that takes `filter-low` longer than most: six guesses or more with three digits, seven with four.
fn slow_secret(all: &CodeSet, rng: &mut Rng) -> Code {
    loop {
        let secret = all.pick(rng);
        if all.clone().guesses_to_find(secret, CodeSet::lowest) >= all.table().digits + 3 {
            return secret;
        }
    }
}

bout_sdk::baseball_bot!(Level3);
