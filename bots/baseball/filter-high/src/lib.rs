//! `filter-high` guesses the highest code that fits every answer, so it is quick to find the large secrets that win ties.

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup};
use house_baseball::CodeSet;

pub struct FilterHigh {
    left: CodeSet,
    rng: Rng,
}

impl Bot for FilterHigh {
    fn start(setup: Setup) -> Self {
        Self { left: CodeSet::all(setup.rules.digits), rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        self.left.follow(seen);
        if seen.ask == Ask::Secret { self.left.pick(&mut self.rng) } else { self.left.highest() }
    }
}

bout_sdk::baseball_bot!(FilterHigh);
