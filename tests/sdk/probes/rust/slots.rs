#[allow(dead_code)]
mod probe;

use bout_sdk::game::{self, Bot, Command, Observation, Setup};

struct Mine(Setup);

impl Bot for Mine {
    fn start(setup: Setup) -> Self {
        Self(setup)
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let answer = Command { given: self.0, seen: seen.clone(), random: game::seed(&self.0) };
        bout_sdk::println!("digest {}", probe::digest(&answer));
        answer
    }
}

bout_sdk::game_bot!(Mine);

#[test]
fn replay() {
    for (step, answer) in bout_sdk::testing::replay_game::<Mine>("match.calls") {
        println!("answer {step} {}", probe::digest(&answer));
    }
}
