//! Custom games: a referee that is sandboxed and metered like a bot, and bots whose types come from the game's WIT.

mod abi;
mod calls;
mod component_referee;
mod contract;
mod datum;
mod exercise;
mod fit;
mod packed;
mod painter;
mod picture;
mod referee;
mod running;
mod script_referee;
mod shadow;
mod state;
mod turn;

use std::{any::Any, sync::Arc};

use bout_core::{
    CustomReferee, CustomRules, Difference, Digest, HostFailure, Match, MatchFailure, MatchRecord, Seating, View, text,
};
use bout_values::{GameWit, REFEREE_INTERFACE};
pub use contract::GameTerms;
pub use exercise::{Exercise, Style};
pub use painter::Viewer;
use serde_json::Value;
pub(crate) use state::Looks;

use self::{
    calls::Dynamic,
    contract::Contract,
    fit::Signature,
    painter::Painter,
    referee::Beginning,
    state::{Custom, Ended},
};
use crate::{
    admission::Refusal,
    bot::Bot,
    protocol::{self, Repeating},
    sandbox::Sandbox,
    stopped::Stopped,
};

/// A custom game that is ready to be played.
pub struct HostedGame {
    sandbox: Arc<Sandbox>,
    referee: Bot,
    contract: Arc<Contract>,
}

/// What the first position of a match shows of a game.
#[derive(Clone, Debug)]
pub struct Probe {
    /// A legal command of the first seat that is asked. None if the game does not list them.
    pub legal_command: Option<Value>,
}

impl HostedGame {
    /// `referee` is a module script or a component, loaded in this sandbox.
    pub fn new(sandbox: Arc<Sandbox>, wit: &GameWit, referee: Bot, terms: GameTerms) -> Result<Self, Refusal> {
        let contract = Contract::new(wit, terms).map_err(Refusal)?;
        if referee.module_language().is_none() {
            if !referee.games.iter().any(|export| export == REFEREE_INTERFACE) {
                return Err(Refusal(format!(
                    "it is not a referee, since it does not export {REFEREE_INTERFACE}; start with `bout game new`"
                )));
            }
            let functions = contract.referee_functions(wit).map_err(Refusal)?;
            check_functions(&referee, REFEREE_INTERFACE, &functions, &wit.name)?;
        }
        Ok(Self { sandbox, referee, contract: Arc::new(contract) })
    }

    /// Refuses a bot of another game, or of another version of this one.
    pub fn check_bot(&self, bot: &Bot) -> Result<(), Refusal> {
        if bot.is_random || bot.module_language().is_some() {
            return Ok(());
        }
        let game = &self.contract.name;
        let interface = calls::interface_of(bot, game).ok_or_else(|| bot.of_another_game(game))?;
        check_functions(bot, &interface, &self.contract.bot_functions(), game)
    }

    /// Begins a match, and plays no step. The inner error is the referee's message, if it refuses the rules.
    ///
    /// A failure of `legal` is left for a match that needs it.
    pub fn probe(&self, rules: &Value, seats: usize) -> Result<Result<Probe, String>, MatchFailure> {
        self.sandbox.with_room(&[], Some(&self.referee), |_, referee| {
            let beginning = self.beginning(referee.expect("it was passed in"), rules, seats, Digest::default());
            let (mut referee, turn) = match beginning.begin()? {
                Ok(begun) => begun,
                Err(message) => return Ok(Err(message)),
            };
            let seat = turn.observations.iter().position(Option::is_some).unwrap_or(0);
            let command = &self.contract.types.command;
            let simplest = || command.arbitrary(&mut |_| 0);
            let legal_command = match referee.legal(seat) {
                Ok(legal) => legal.map(|legal| legal.first().map_or_else(simplest, |it| it.json(command).into_owned())),
                Err(Stopped::Game(_)) => Some(simplest()),
                Err(stopped) => return Err(stopped),
            };
            Ok(Ok(Probe { legal_command }))
        })
    }

    pub(crate) fn of(rules: &CustomRules) -> Option<&Self> {
        (rules.referee.as_deref()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn referee(&self) -> &Bot {
        &self.referee
    }

    pub(crate) fn protocol(&self) -> Dynamic {
        Dynamic { contract: self.contract.clone(), bytes: 0 }
    }

    /// `referee` is this game's, in the engine that the match runs in.
    pub(crate) fn begin(
        &self,
        referee: &Bot,
        rules: &CustomRules,
        seating: &Seating<'_>,
        looks: Looks,
    ) -> Result<Match<Custom>, Stopped> {
        let beginning = self.beginning(referee, &rules.rules, seating.bots.len(), seating.seed);
        Custom::begin(beginning, rules.clone(), seating, looks)
    }

    fn beginning(&self, referee: &Bot, rules: &Value, seats: usize, match_seed: Digest) -> Beginning {
        Beginning { referee: referee.clone(), contract: self.contract.clone(), rules: rules.clone(), seats, match_seed }
    }

    /// Plays a record's commands again.
    fn repeat(
        &self,
        rules: &CustomRules,
        seating: &Seating<'_>,
        record: &MatchRecord,
        draws_pictures: bool,
    ) -> Result<Result<Ended, Difference>, HostFailure> {
        let repeated = self.sandbox.with_room(&[], Some(&self.referee), |_, referee| {
            let looks = Looks { painter: draws_pictures.then(Painter::default), ..Looks::default() };
            let mut game = self.begin(referee.expect("it was passed in"), rules, seating, looks)?;
            match protocol::play_out(&mut game, &mut Repeating::all(&self.protocol(), record)) {
                Ok(()) => Ok(Ok(Custom::end(game, seating))),
                Err(Stopped::OffRecord(what)) => {
                    Ok(Err(Difference { at: format!("step {}", game.step()), what: what.into() }))
                }
                Err(stopped) => Err(stopped),
            }
        });
        repeated.or_else(|failure| match failure {
            MatchFailure::Host(failure) => Err(failure),
            MatchFailure::Game(failure) => Ok(Err(Difference {
                at: format!("step {}", failure.step.unwrap_or(0)),
                what: format!("with the stored commands, the game fails: {}", failure.message),
            })),
        })
    }
}

impl CustomReferee for HostedGame {
    fn follow(
        &self,
        rules: &CustomRules,
        seating: &Seating<'_>,
        record: &MatchRecord,
    ) -> Result<Result<MatchRecord, Difference>, HostFailure> {
        Ok(self.repeat(rules, seating, record, false)?.map(|ended| ended.record))
    }

    fn view(&self, rules: &CustomRules, seating: &Seating<'_>, record: &MatchRecord) -> Result<View, HostFailure> {
        let (painter, fuel) = match self.repeat(rules, seating, record, true)? {
            Ok(ended) => (ended.painter.unwrap_or_default(), ended.referee.fuel + ended.shadow_fuel),
            Err(Difference { at, what }) => {
                let mut painter = Painter::default();
                painter.problem = Some(format!("This match can't be drawn. At {at}, {what}"));
                (painter, self.contract.terms.fuel)
            }
        };
        Ok(View { json: painter.finish(&self.contract.terms.title), fuel })
    }
}

fn check_functions(component: &Bot, interface: &str, functions: &[Signature], game: &str) -> Result<(), Refusal> {
    let differs = functions.iter().try_for_each(|expected| {
        let (_, found) = component.linked.function(interface, expected.name).map_err(|error| error.to_string())?;
        expected.check(&found)
    });
    differs.map_err(|difference| {
        let difference = text::printable(&difference);
        Refusal(format!("it was built for another version of {game}: {difference}; build it with this game's game.wit"))
    })
}
