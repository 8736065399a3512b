//! The [`Protocol`] of a custom game, whose types are known only at run time.

use std::{slice, sync::Arc};

use bout_core::{
    Fault, Fuel, HostFailure, Match, MatchRecord, Preimage, SeatRecord, Seating, seed::Draws, short_bytes,
};
use bout_values::Dialect;
use serde_json::Value;
use wasmtime::{
    Result,
    component::{Func, Val},
    format_err,
};

use super::{
    contract::{Contract, MAX_COMMANDS_BYTES, MAX_VALUE_BYTES},
    datum::{self, Datum},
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
    Export(Func),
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
        let command = Command::from(datum);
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
        Err(bad_answer(format!("{what} over {} as JSON", short_bytes(limit as u64))))
    }
}

fn bad_answer(message: String) -> wasmtime::Error {
    Reported { kind: Fault::BadAnswer, message }.into()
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
            return Ok(Observe::Module(Box::new(Module::start_bot(
                bot,
                store,
                types,
                &setup.json(),
                seed,
                allowance,
            )?)));
        }
        let interface = interface_of(bot, name);
        let interface = interface.ok_or_else(|| HostFailure(format!("a bot that does not play {name} was seated")))?;
        // Twice the limit, because a part's size can be twice its length as JSON.
        store.set_hostcall_fuel(datum::copy_limit(2 * MAX_VALUE_BYTES));
        let instance = bot.linked.instantiate(store, allowance)?;
        let mut find = |name| -> Result<Func> {
            let function = instance.get_func(&mut *store, bot.linked.export(&interface, name)?);
            function.ok_or_else(|| format_err!("`{name}` is not a function"))
        };
        let (start, observe) = (find("start")?, find("observe")?);
        start.call(store, slice::from_ref(&setup.val(&types.setup)), &mut [])?;
        Ok(Observe::Export(observe))
    }

    fn observe(
        &mut self,
        running: &mut Observe,
        store: &mut Context<'_>,
        observation: &Observation,
    ) -> Result<Command> {
        let (types, Observation { seen, legal }) = (&self.contract.types, observation);
        let command = match running {
            Observe::Export(observe) => {
                let mut command = Val::Bool(false);
                observe.call(
                    &mut *store,
                    slice::from_ref(&seen.val(&types.observation)),
                    slice::from_mut(&mut command),
                )?;
                // A call that overshot its fuel is out of fuel, whatever it returned.
                meter::check(store)?;
                datum::size(&command).ok_or_else(|| bad_answer("its command has a float that is not finite".into()))?;
                Datum::Wasm(command)
            }
            Observe::Module(module) => Datum::Json(module.observe(store, types, &seen.json())?),
            Observe::Random(draws) => legal[draws.below(legal.len() as u64) as usize].clone(),
        };
        self.accept(command)
    }

    fn finish(game: Match<Custom>, seating: &Seating<'_>) -> (MatchRecord, RefereeUse) {
        let ended = Custom::end(game, seating);
        (ended.record, ended.referee)
    }

    fn unpack(&self, seat: &SeatRecord, packed: u16) -> Option<Command> {
        self.read_command(&serde_json::from_str(seat.commands.get(usize::from(packed))?).ok()?).ok()
    }

    fn setup_json(setup: &Datum) -> Value {
        setup.json().into_owned()
    }

    fn observation_json(observation: &Observation) -> Value {
        observation.seen.json().into_owned()
    }

    fn read_command(&self, command: &Value) -> Result<Command, String> {
        let command = self.contract.types.command.read(command, Dialect::Json).map_err(|it| it.to_string())?;
        let command = Command::from(Datum::Json(command));
        match command.text.len() <= MAX_VALUE_BYTES {
            true => Ok(command),
            false => Err(format!(" has over {} as JSON", short_bytes(MAX_VALUE_BYTES as u64))),
        }
    }
}
