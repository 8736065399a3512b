//! Number baseball across the WIT.

use std::sync::OnceLock;

use bout_games::baseball::{Ask, Baseball, Observation, RoundResult, Rules, Scored, Setup, Verdict};
use bout_values::Interface;
use wasmtime::{Result, ValRaw};

use super::Binding;
use crate::{
    bindings::baseball as wit,
    direct::{self, Context, Flat},
};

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

    fn lower_setup(&Setup { seed, rules, won, lost, drawn, secret }: &Setup, _: &mut Context<'_>) -> Result<Flat> {
        let [digits, rounds, turn_limit, won, lost, drawn] =
            [rules.digits, rules.rounds, rules.turn_limit, won, lost, drawn].map(u64::from);
        let [has_secret, secret] = lower_code(secret);
        Ok(direct::flat([seed, digits, rounds, turn_limit, won, lost, drawn, has_secret, secret]))
    }

    #[inline]
    fn lower_observation(observation: &Observation) -> Flat {
        let wit::Observation { ask, round, turn, mine, theirs, ended } = Self::observation_to_wit(observation);
        let scored = |it: wit::Scored| [1, it.guess.into(), it.strikes.into(), it.balls.into()];
        let ended = ended.map(|wit::RoundResult { verdict, foe_secret }| {
            let [has_secret, secret] = lower_code(foe_secret);
            [1, verdict as u64, has_secret, secret]
        });
        let options = [mine.map(scored), theirs.map(scored), ended].map(Option::unwrap_or_default);
        let mut flat = direct::flat([ask as u64, round.into(), turn.into()]);
        flat[3..].iter_mut().zip(options.as_flattened()).for_each(|(place, &word)| *place = ValRaw::u64(word));
        flat
    }

    #[inline]
    fn lift_command(_: &Context<'_>, returned: ValRaw) -> Result<u16> {
        Ok(returned.get_u32() as u16)
    }
}

#[inline]
fn lower_code(code: Option<u16>) -> [u64; 2] {
    code.map_or([0, 0], |code| [1, code.into()])
}
