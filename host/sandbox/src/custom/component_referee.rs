//! A referee that exports the interface `referee` of `worlds.wit`. Its functions' types were checked when it was loaded.

use std::sync::Arc;

use bout_core::{Fault, Fuel, short_bytes, text};
use bout_values::REFEREE_INTERFACE;
use serde_json::Value;
use wasmtime::{
    Result,
    component::{Func, Val},
    format_err,
};

use super::{
    contract::{Contract, MAX_CALL_BYTES, MAX_VALUE_BYTES},
    datum::{self, Datum},
    referee::{Beginning, Begun, Referee},
    running::Running,
    turn::Turn,
};
use crate::{meter, reported::Reported, stopped::Stopped, symbols::shorten};

/// For each byte that a referee hands over. It can return the same memory again and again, which the host has to copy.
const BYTE_PRICE: Fuel = 25;

pub(super) struct ComponentReferee {
    running: Running,
    contract: Arc<Contract>,
    seats: usize,
    setup_of: Func,
    advance: Func,
    legal: Func,
    draw: Func,
}

impl ComponentReferee {
    pub fn begin(beginning: &Beginning, mut running: Running, seed: u64) -> Result<Begun, Stopped> {
        let Beginning { referee, contract, rules, seats, .. } = beginning;
        let [begin, setup_of, advance, legal, draw] =
            running.call("while the referee was loaded", MAX_CALL_BYTES, |store| {
                let instance = referee.linked.instantiate(store, contract.terms.fuel)?;
                let mut find = |name| -> Result<Func> {
                    let function = instance.get_func(&mut *store, referee.linked.export(REFEREE_INTERFACE, name)?);
                    function.ok_or_else(|| format_err!("`{name}` is not a function"))
                };
                Ok([find("begin")?, find("setup-of")?, find("advance")?, find("legal")?, find("draw")?])
            })?;
        let mut this = Self { running, contract: contract.clone(), seats: *seats, setup_of, advance, legal, draw };
        let rules = contract.rules.iter().map(|ty| datum::to_val(rules, ty));
        let arguments: Vec<Val> = rules.chain([Val::U8(*seats as u8), Val::U64(seed)]).collect();
        match this.call("in `begin`", begin, &arguments)? {
            (Val::Result(Ok(Some(turn))), size) => {
                let turn = this.turn(*turn, size)?;
                Ok(Ok((Box::new(this), turn)))
            }
            (Val::Result(Err(Some(message))), _) => {
                Ok(Err(text::printable_lines(&shorten(datum::to_json(&message).as_str().unwrap_or_default(), 4000))))
            }
            _ => Err(malformed()),
        }
    }

    /// The result, and its size.
    fn call(&mut self, place: &str, function: Func, arguments: &[Val]) -> Result<(Val, usize), Stopped> {
        self.running.call(place, datum::copy_limit(MAX_CALL_BYTES), |store| {
            let mut result = Val::Bool(false);
            function.call(&mut *store, arguments, std::slice::from_mut(&mut result))?;
            let bad = |message| Reported { kind: Fault::BadAnswer, message };
            let size = datum::size(&result).ok_or_else(|| bad("it returned a float that is not finite".into()))?;
            if size > MAX_CALL_BYTES {
                return Err(bad(too_large("what it returned", MAX_CALL_BYTES)).into());
            }
            meter::charge(store, size as u64 * BYTE_PRICE)?;
            Ok((result, size))
        })
    }

    fn turn(&self, turn: Val, size: usize) -> Result<Turn, Stopped> {
        let Val::Record(fields) = turn else { return Err(malformed()) };
        let Ok([(_, violations), (_, Val::List(asked)), (_, outcome)]) = <[_; 3]>::try_from(fields) else {
            return Err(malformed());
        };
        let mut turn = Turn::new(self.seats, &datum::to_json(&violations), &datum::to_json(&outcome))?;
        for item in if turn.outcome.is_none() { asked } else { Vec::new() } {
            let Val::Tuple(item) = item else { return Err(malformed()) };
            let Ok([Val::U8(seat), observation]) = <[_; 2]>::try_from(item) else { return Err(malformed()) };
            turn.ask(seat.into(), || for_a_bot("an observation", observation, size))?;
        }
        Ok(turn)
    }
}

/// `size` is that of the whole result that the value is part of.
fn for_a_bot(what: &str, value: Val, size: usize) -> Result<Datum, Stopped> {
    match size > MAX_VALUE_BYTES && datum::size(&value) > Some(MAX_VALUE_BYTES) {
        true => Err(Stopped::game(too_large(what, MAX_VALUE_BYTES))),
        false => Ok(Datum::Wasm(value)),
    }
}

fn too_large(what: &str, max_bytes: usize) -> String {
    format!("{what} is too large: the limit is {}", short_bytes(max_bytes as u64))
}

fn malformed() -> Stopped {
    Stopped::game("the referee returned a value of the wrong type")
}

impl Referee for ComponentReferee {
    fn setup(&mut self, seat: usize, seed: u64) -> Result<Datum, Stopped> {
        let (setup, size) = self.call("in `setup`", self.setup_of, &[Val::U8(seat as u8), Val::U64(seed)])?;
        for_a_bot("a setup", setup, size)
    }

    fn advance(&mut self, commands: &[Option<&Datum>]) -> Result<Turn, Stopped> {
        let boxed = |command: &Datum| Box::new(command.val(&self.contract.types.command).into_owned());
        let commands = Val::List(commands.iter().map(|command| Val::Option(command.map(boxed))).collect());
        let (turn, size) = self.call("in `advance`", self.advance, &[commands])?;
        self.turn(turn, size)
    }

    fn legal(&mut self, seat: usize) -> Result<Option<Vec<Datum>>, Stopped> {
        let (Val::Option(Some(legal)), _) = self.call("in `legal`", self.legal, &[Val::U8(seat as u8)])? else {
            return Ok(None);
        };
        let Val::List(legal) = *legal else { return Err(malformed()) };
        Ok(Some(legal.into_iter().map(Datum::Wasm).collect()))
    }

    fn draw_json(&mut self, seat: Option<usize>) -> Result<Value, Stopped> {
        let seat = Val::Option(seat.map(|seat| Box::new(Val::U8(seat as u8))));
        Ok(datum::to_json(&self.call("in `draw`", self.draw, &[seat])?.0))
    }

    fn running(&mut self) -> &mut Running {
        &mut self.running
    }
}
