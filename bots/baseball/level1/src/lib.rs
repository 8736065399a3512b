//! `level1` hides any code, and guesses any that fits every answer.

use bout_sdk::Rng;
use bout_sdk::baseball::{Bot, Code, Observation, Setup};
use house_baseball::CodeSet;

pub struct Level1(CodeSet, Rng);

impl Bot for Level1 {
    fn start(setup: Setup) -> Self {
        Self(CodeSet::all(setup.rules.digits), Rng::new(setup.seed))
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        let Self(left, rng) = self;
        // When a secret is asked for, every code is left.
        left.follow(seen);
        left.pick(rng)
    }
}

bout_sdk::baseball_bot!(Level1);
