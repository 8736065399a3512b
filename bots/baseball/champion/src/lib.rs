//! `champion` plays the race and not just the puzzle. It learns where its foe hides and how its foe searches, hides where
//! that search comes late, and takes risks when the foe is about to finish.

mod guess;
mod hideouts;
mod hiding;
mod slowness;

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup};
use house_baseball::{CodeSet, spread};

use crate::hideouts::Hideouts;
use crate::hiding::Hiding;
use crate::slowness::Slowness;

pub struct Champion {
    /// What the foe's secret may still be.
    left: CodeSet,
    /// Every code by rank, in the form that scores fastest.
    spread: Vec<u64>,
    slowness: Slowness,
    hideouts: Hideouts,
    hiding: Hiding,
    rng: Rng,
}

impl Bot for Champion {
    fn start(setup: Setup) -> Self {
        let left = CodeSet::all(setup.rules.digits);
        let spread: Vec<u64> = left.table().codes.iter().map(|&code| spread(code, setup.rules.digits)).collect();
        let slowness = Slowness::new(&spread);
        let (hideouts, hiding) = (Hideouts::new(&slowness, setup.rules.digits), Hiding::new(left.clone()));
        Self { left, spread, slowness, hideouts, hiding, rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        let table = self.left.table();
        self.left.follow(seen);
        self.hiding.watch(seen);
        if let Some(secret) = seen.ended.and_then(|ended| ended.foe_secret) {
            self.hideouts.learn(table.rank(secret));
        }
        table.codes[match seen.ask {
            Ask::Secret => self.hiding.choose_secret(&self.slowness, &mut self.rng),
            Ask::Guess => {
                guess::choose(&self.left, &self.spread, self.hideouts.chances(), self.hiding.danger(), &mut self.rng)
            }
            Ask::Nothing => 0,
        }]
    }
}

bout_sdk::baseball_bot!(Champion);
