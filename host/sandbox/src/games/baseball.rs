//! Number baseball across the WIT.

use std::sync::OnceLock;

use bout_games::baseball::{Ask, Baseball, Observation, RoundResult, Rules, Scored, Setup, Verdict};
use bout_values::Interface;

use super::Binding;
use crate::bindings::baseball as wit;

impl Binding for Baseball {
    type WitSetup = wit::Setup;
    type WitObservation = wit::Observation;
    type WitCommand = u16;

    fn interface() -> &'static Interface {
        static PARSED: OnceLock<Interface> = OnceLock::new();
        super::parsed(&PARSED, include_str!("../../../../wit/baseball.wit"), "baseball")
    }

    fn setup_to_wit(&Setup { seed, rules, won, lost, drawn, secret }: &Setup) -> wit::Setup {
        let Rules { digits, rounds, turn_limit } = rules;
        wit::Setup { seed, rules: wit::Rules { digits, rounds, turn_limit }, won, lost, drawn, secret }
    }

    #[inline]
    fn observation_to_wit(&Observation { ask, round, turn, mine, theirs, ended }: &Observation) -> wit::Observation {
        let ask = match ask {
            Ask::Secret => wit::Ask::Secret,
            Ask::Guess => wit::Ask::Guess,
            Ask::Nothing => wit::Ask::Nothing,
        };
        let scored = |Scored { guess, strikes, balls }| wit::Scored { guess, strikes, balls };
        let ended = ended.map(|RoundResult { verdict, foe_secret }| {
            let verdict = match verdict {
                Verdict::Won => wit::Verdict::Won,
                Verdict::Lost => wit::Verdict::Lost,
                Verdict::Drawn => wit::Verdict::Drawn,
            };
            wit::RoundResult { verdict, foe_secret }
        });
        wit::Observation { ask, round, turn, mine: mine.map(scored), theirs: theirs.map(scored), ended }
    }

    #[inline]
    fn command_from_wit(command: u16) -> u16 {
        command
    }
}
