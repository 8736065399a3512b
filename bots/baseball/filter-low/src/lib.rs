//! `filter-low` guesses the lowest code that fits every answer. It is written plainly, on the SDK's helpers alone, as its
//! twins in the other languages are, so that their fuel compares languages and not algorithms.

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup, all_codes};

pub struct FilterLow {
    digits: u8,
    all: Vec<Code>,
    /// The codes that the foe's secret may still be, ascending.
    left: Vec<Code>,
    rng: Rng,
}

impl Bot for FilterLow {
    fn start(setup: Setup) -> Self {
        let all = all_codes(setup.rules.digits);
        Self { digits: setup.rules.digits, left: all.clone(), all, rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        let digits = self.digits;
        match (seen.ask, seen.mine) {
            (Ask::Secret, _) => {
                self.left.clone_from(&self.all);
                return *self.rng.pick(&self.all).expect("there are codes");
            }
            (Ask::Guess, Some(answer)) => self.left.retain(move |&code| answer.fits(code, digits)),
            _ => {}
        }
        self.left[0]
    }
}

bout_sdk::baseball_bot!(FilterLow);
