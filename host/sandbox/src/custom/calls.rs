//! The [`Protocol`] of a custom game, whose types are known only at run time.

use std::sync::Arc;

use bout_core::{
    Fault, Fuel, HostFailure, Match, MatchRecord, Preimage, SeatRecord, Seating, seed::Draws, short_bytes,
};
use bout_values::{Choice, Dialect};
use serde_json::Value;
use wasmtime::Result;

use super::{
    abi::{self, Export},
    contract::{Contract, MAX_COMMANDS_BYTES, MAX_VALUE_BYTES},
    datum::Datum,
    running::Context,
    state::{Command, Custom, Observation},
};
use crate::{
    bot::Bot,
    meter,
    module_script::Module,
    protocol::{Protocol, RefereeUse},
    reported::Reported,
};

#[derive(Clone)]
pub(crate) struct Dynamic {
    pub(super) contract: Arc<Contract>,
    /// Of this seat's commands so far.
    pub(super) bytes: usize,
}

pub(crate) enum Observe {
    Export(Export),
    Module(Box<Module>),
    Random(Box<Draws>),
}

/// The interface through which a component plays this game. Its package and its version may be any.
pub(super) fn interface_of(bot: &Bot, game: &str) -> Option<String> {
    bot.games.iter().filter(|_| bot.script.is_none()).find_map(|own| match own.split_once('/') {
        Some((_, name)) => (name.split('@').next() == Some(game)).then(|| own.clone()),
        None => (own == game).then(|| crate::admission::game_interface(game)),
    })
}

impl Dynamic {
    fn accept(&mut self, datum: Datum) -> Result<Command> {
        let command = Command::new(datum, &self.contract.types.command);
        let (what, limit) = match command.text.len() {
            length if length > MAX_VALUE_BYTES => ("its command has", MAX_VALUE_BYTES),
            length if self.bytes + length > MAX_COMMANDS_BYTES => {
                ("its commands in this match have", MAX_COMMANDS_BYTES)
            }
            length => {
                self.bytes += length;
                return Ok(command);
            }
        };
        let message = format!("{what} over {} as JSON", short_bytes(limit as u64));
        Err(Reported { kind: Fault::BadAnswer, message }.into())
    }
}

impl Protocol for Dynamic {
    type State = Custom;
    type Running = Observe;

    fn boot(&self, bot: &Bot, store: &mut Context<'_>, setup: &Datum, seed: u64, allowance: Fuel) -> Result<Observe> {
        let Contract { name, types, .. } = &*self.contract;
        if bot.is_random {
            meter::grant(store, allowance)?;
            return Ok(Observe::Random(Box::new(Draws::new(Preimage::new("bout random").u64(seed).finish()))));
        }
        if bot.module_language().is_some() {
            let module = Module::start_bot(bot, store, types, &setup.json(&types.setup), seed, allowance)?;
            return Ok(Observe::Module(Box::new(module)));
        }
        let interface = interface_of(bot, name);
        let interface = interface.ok_or_else(|| HostFailure(format!("a bot that does not play {name} was seated")))?;
        store.set_hostcall_fuel(abi::MAX_COPIED_BYTES);
        let started = bot.linked.start(store, allowance)?;
        let mut find = |name| Export::find(&bot.linked, &started, store, &interface, name);
        let (start, observe) = (find("start")?, find("observe")?);
        start.call(store, &setup.packed(&types.setup))?;
        Ok(Observe::Export(observe))
    }

    fn observe(
        &mut self,
        running: &mut Observe,
        store: &mut Context<'_>,
        observation: &Observation,
    ) -> Result<Command> {
        let (types, Observation { seen, legal, .. }) = (&self.contract.types, observation);
        let command = match running {
            Observe::Export(observe) => {
                let command = observe.call(store, &seen.packed(&types.observation))?;
                // A call that overshot its fuel is out of fuel, whatever it returned.
                meter::check(store)?;
                Datum::Packed(command.value)
            }
            Observe::Module(module) => Datum::Json(module.observe(store, types, &seen.json(&types.observation))?),
            Observe::Random(draws) => legal[draws.below(legal.len() as u64) as usize].clone(),
        };
        self.accept(command)
    }

    fn finish(game: Match<Custom>, seating: &Seating<'_>) -> (MatchRecord, RefereeUse) {
        let ended = Custom::end(game, seating);
        (ended.record, ended.referee)
    }

    fn unpack(&self, seat: &SeatRecord, packed: u16) -> Option<Command> {
        let command = serde_json::from_str(seat.commands.get(usize::from(packed))?).ok()?;
        self.read_command(&Choice::Value(command)).ok()
    }

    fn setup_json(&self, setup: &Datum) -> Value {
        setup.json(&self.contract.types.setup).into_owned()
    }

    fn observation_json(&self, observation: &Observation) -> Value {
        observation.seen.json(&self.contract.types.observation).into_owned()
    }

    fn packed_observation(&self, observation: &Observation) -> Vec<u8> {
        let ty = &self.contract.types.observation;
        ty.packed(&observation.seen.json(ty))
    }

    fn command_json(&self, command: &Command) -> Value {
        command.datum.json(&self.contract.types.command).into_owned()
    }

    fn legal(&self, _: &Custom, _: usize, observation: &Observation) -> Vec<Choice> {
        observation
            .legal
            .iter()
            .map(|command| Choice::Value(command.json(&self.contract.types.command).into_owned()))
            .collect()
    }

    fn picture(&self, observation: &Observation) -> Option<Value> {
        observation.picture.as_deref().cloned()
    }

    fn read_command(&self, command: &Choice) -> Result<Command, String> {
        let ty = &self.contract.types.command;
        let command = ty.read(&command.value(ty), Dialect::Json).map_err(|it| it.to_string())?;
        let command = Command::new(Datum::Json(command), ty);
        match command.text.len() <= MAX_VALUE_BYTES {
            true => Ok(command),
            false => Err(format!(" has over {} as JSON", short_bytes(MAX_VALUE_BYTES as u64))),
        }
    }
}
