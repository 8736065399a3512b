//! A baseball bot: it guesses any code that fits every answer so far.

#[macro_use] // Sends `println!` and `dbg!` to the bot's log.
extern crate bout_sdk;

use bout_sdk::Rng;
use bout_sdk::baseball::{Ask, Bot, Code, Observation, Setup, all_codes};

/// Whatever the bot remembers from turn to turn.
struct MyBot {
    digits: u8,
    /// The codes that the foe's secret may still be.
    left: Vec<Code>,
    rng: Rng,
}

impl Bot for MyBot {
    fn start(setup: Setup) -> Self {
        let digits = setup.rules.digits;
        Self { digits, left: all_codes(digits), rng: Rng::new(setup.seed) }
    }

    fn observe(&mut self, seen: &Observation) -> Code {
        if let Some(ended) = seen.ended {
            println!("round {}: {:?}", seen.round, ended.verdict);
        }
        if seen.ask == Ask::Secret {
            // A new round, in which any code will do as a secret. Try larger ones: they win ties.
            self.left = all_codes(self.digits);
        } else if let Some(answer) = seen.mine {
            self.left.retain(|&code| answer.fits(code, self.digits));
        }
        *self.rng.pick(&self.left).expect("the foe's secret always fits")
    }
}

baseball_bot!(MyBot);

// `cargo test` runs these on your own machine.
#[cfg(test)]
mod tests {
    use bout_sdk::baseball::{Scored, score};

    use super::*;

    #[test]
    fn finds_a_secret() {
        let mut bot = MyBot::start(Setup::default());
        let mut seen = Observation { ask: Ask::Guess, ..Observation::default() };
        let found = (0..10).any(|_| {
            let guess = bot.observe(&seen);
            seen.mine = Some(Scored { guess, score: score(guess, 987, 3) });
            guess == 987
        });
        assert!(found);
    }
}
