//! `turtle` never moves. It guards while a foe beside it can afford a strike, and hits back when the foe can't.

use bout_sdk::arena::{Bot, Command, Observation, Setup};
use house_arena::Situation;

pub struct Turtle {
    setup: Setup,
}

impl Bot for Turtle {
    fn start(setup: Setup) -> Self {
        Self { setup }
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let now = Situation::new(&self.setup, seen);
        now.or_wait(
            now.contact().map(|at_foe| if now.foe_can_strike() { Command::Guard } else { Command::Strike(at_foe) }),
        )
    }
}

bout_sdk::arena_bot!(Turtle);
