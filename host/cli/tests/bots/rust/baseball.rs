//! Prints what it is told, hides 987, guesses 123, and panics on the second turn of round 1.

#[macro_use]
extern crate bout_sdk;

use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup};

struct Probe;

impl Bot for Probe {
    fn start(setup: Setup) -> Self {
        println!("{setup:?}");
        Self
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        println!("{seen:?}");
        assert_ne!((seen.round, seen.turn), (1, 1));
        if seen.ask == Ask::Secret { 987 } else { 123 }
    }
}

baseball_bot!(Probe);
