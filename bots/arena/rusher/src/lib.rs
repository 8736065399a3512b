//! `rusher` runs at its foe and strikes whenever it can. Its early swings catch a foe that steps in, and tire it against
//! one that stays put.

use bout_sdk::Rng;
use bout_sdk::arena::{Bot, Command, Observation, Setup};
use house_arena::Situation;

/// From two cells away, it swings at the gap this many times in ten.
const SWINGS: u32 = 7;

pub struct Rusher {
    setup: Setup,
    rng: Rng,
}

impl Bot for Rusher {
    fn start(setup: Setup) -> Self {
        Self { rng: Rng::new(setup.seed), setup }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let now = Situation::new(&self.setup, seen);
        now.or_wait(if let Some(at_foe) = now.contact() {
            Some(Command::Strike(at_foe))
        } else if let Some(gap) = now.gaps().pick(|count| self.rng.below(count)) {
            Some(if now.can_strike() && self.rng.chance(SWINGS, 10) {
                Command::Strike(gap)
            } else {
                Command::Move(gap)
            })
        } else {
            now.way_to_foe().map(Command::Move)
        })
    }
}

bout_sdk::arena_bot!(Rusher);
