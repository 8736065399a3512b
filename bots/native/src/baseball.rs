//! Between the host's baseball types and the SDK's.

use bout_core::{Fuel, HostFailure, Player, Reply};
use bout_games::baseball::{Ask, Baseball, Code, Observation, RoundResult, Rules, Scored, Setup, Verdict};
use bout_sdk::baseball as sdk;

use crate::Native;

impl<B: sdk::Bot> Player<Baseball> for Native<B> {
    fn start(&mut self, setup: &Setup, _: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        let Setup { seed, rules: Rules { digits, rounds, turn_limit }, won, lost, drawn, secret } = *setup;
        let rules = sdk::Rules { digits, rounds, turn_limit };
        self.0 = Some(B::start(sdk::Setup { seed, rules, won, lost, drawn, secret }));
        Ok(Ok(((), 0)))
    }

    fn observe(&mut self, seen: &Observation, _: Fuel) -> Result<Reply<Code>, HostFailure> {
        let ask = match seen.ask {
            Ask::Secret => sdk::Ask::Secret,
            Ask::Guess => sdk::Ask::Guess,
            Ask::Nothing => sdk::Ask::Nothing,
        };
        let (mine, theirs, ended) = (seen.mine.map(scored), seen.theirs.map(scored), seen.ended.map(round_result));
        let seen = sdk::Observation { ask, round: seen.round, turn: seen.turn, mine, theirs, ended };
        Ok(Ok((self.started().observe(&seen), 0)))
    }
}

fn scored(Scored { guess, strikes, balls }: Scored) -> sdk::Scored {
    sdk::Scored { guess, score: sdk::Score { strikes, balls } }
}

fn round_result(RoundResult { verdict, foe_secret }: RoundResult) -> sdk::RoundResult {
    let verdict = match verdict {
        Verdict::Won => sdk::Verdict::Won,
        Verdict::Lost => sdk::Verdict::Lost,
        Verdict::Drawn => sdk::Verdict::Drawn,
    };
    sdk::RoundResult { verdict, foe_secret }
}
