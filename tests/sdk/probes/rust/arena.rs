mod probe;

use bout_sdk::arena::{Bot, Command, Grid, Observation, Setup};
use bout_sdk::{Rng, param};

struct Mine(probe::Probe, Rng, Grid);

impl Bot for Mine {
    fn start(setup: Setup) -> Self {
        Self(probe::Probe::start(), Rng::new(setup.seed), setup.grid)
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        self.0.observe();
        let chase = self.2.step_toward(seen.me.cell, seen.foe.cell).map_or(Command::Wait, Command::Move);
        if self.1.chance(1, param("count", 3)) { seen.foe.last.unwrap_or(Command::Guard) } else { chase }
    }
}

bout_sdk::arena_bot!(Mine);

#[test]
fn replay() {
    for (step, answer) in bout_sdk::testing::replay_arena::<Mine>("match.calls") {
        println!("answer {step} {answer:?}");
    }
}
