use bout_sdk::game::{Bot, Command, Observation, Setup};

struct Echo(Setup);

impl Bot for Echo {
    fn start(setup: Setup) -> Self {
        bout_sdk::println!("greeted with {}", setup.greeting);
        Self(setup)
    }

    fn observe(&mut self, seen: &Observation) -> Command {
        let text = if seen.letter == '?' { &self.0.greeting } else { &seen.text };
        Command { text: text.clone(), ..seen.clone() }
    }
}

bout_sdk::game_bot!(Echo);
