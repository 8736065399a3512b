mod probe;

use bout_sdk::baseball::{Bot, Code, Observation, Setup, all_codes};
use bout_sdk::{Rng, host};

struct Mine(probe::Probe, Rng, Vec<Code>);

impl Bot for Mine {
    fn start(setup: Setup) -> Self {
        let seed = setup.seed ^ host::budget().bank ^ u64::from(setup.secret.unwrap_or(0));
        Self(probe::Probe::start(), Rng::new(seed), all_codes(setup.rules.digits).into_iter().collect())
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        self.0.observe();
        let strikes = seen.theirs.map_or(0, |scored| scored.score.strikes);
        self.2[self.1.below(500) as usize + usize::from(strikes + seen.turn)]
    }
}

bout_sdk::baseball_bot!(Mine);

#[test]
fn replay() {
    let answers = bout_sdk::testing::replay_baseball::<Mine>("match.calls");
    assert_eq!(answers.keys().last(), Some(&bout_sdk::testing::step()));
    for (step, answer) in answers {
        println!("answer {step} {answer}");
    }
}
