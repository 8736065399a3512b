//! Burns about nine tenths of its fuel in one function, and logs how much by its own reading.

#[macro_use]
extern crate bout_sdk;

use bout_sdk::arena::{Bot, Command, Observation, Setup};
use bout_sdk::host::fuel_left;

struct Lopsided(u64);

impl Lopsided {
    #[inline(never)]
    fn heavy(&mut self) {
        for _ in 0..50_000 {
            self.0 ^= (self.0 >> 7).wrapping_add(self.0 << 9);
        }
    }

    #[inline(never)]
    fn tiny(&mut self) {
        self.0 = self.0.wrapping_mul(3).wrapping_add(1);
    }
}

impl Bot for Lopsided {
    fn start(setup: Setup) -> Self {
        Self(setup.seed)
    }

    fn observe(&mut self, _: &Observation) -> Command {
        let before = fuel_left();
        self.heavy();
        println!("{}", before - fuel_left());
        (0..5000).for_each(|_| self.tiny());
        Command::Wait
    }
}

arena_bot!(Lopsided);
