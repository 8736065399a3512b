//! `random` plays any command that it can afford: the floor that every other bot should clear.

use bout_sdk::Rng;
use bout_sdk::arena::{Bot, Command, Observation, Rules, Setup};

pub struct Random {
    rules: Rules,
    rng: Rng,
}

impl Bot for Random {
    fn start(setup: Setup) -> Self {
        Self { rules: setup.rules, rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        // Waiting is free, so this ends.
        loop {
            if let Some(&command) = self.rng.pick(&Command::ALL).filter(|&&any| self.rules.affords(&seen.me, any)) {
                return command;
            }
        }
    }
}

bout_sdk::arena_bot!(Random);
