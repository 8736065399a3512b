mod probe;

use bout_sdk::game::{Bot, Command, Observation, Setup};

struct Echo(probe::Probe, Setup);

impl Bot for Echo {
    fn start(setup: Setup) -> Self {
        Self(probe::Probe::start(), setup)
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        self.0.observe();
        let text = if seen.letter == '?' { &self.1.greeting } else { &seen.text };
        let answer = Command { text: text.clone(), ..seen.clone() };
        bout_sdk::println!("digest {}", probe::digest(&answer));
        answer
    }
}

bout_sdk::game_bot!(Echo);

#[test]
fn replay() {
    for (step, answer) in bout_sdk::testing::replay_game::<Echo>("match.calls") {
        println!("answer {step} {}", probe::digest(&answer));
    }
}
