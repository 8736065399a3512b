//! A referee that exports the interface `referee` of `worlds.wit`. Its functions' types were checked when it was loaded.

use std::sync::Arc;

use bout_core::{Fuel, short_bytes, text};
use bout_values::{REFEREE_INTERFACE, Type};
use serde_json::Value;

use super::{
    abi::{self, Export, Returned},
    contract::{Contract, MAX_CALL_BYTES, MAX_VALUE_BYTES},
    datum::Datum,
    packed::{Packed, Reader},
    referee::{Beginning, Begun, Referee},
    running::Running,
    turn::Turn,
};
use crate::{meter, stopped::Stopped, symbols::shorten};

/// For each byte that a referee hands over. It can return the same memory again and again, which the host has to copy.
const BYTE_PRICE: Fuel = 25;

pub(super) struct ComponentReferee {
    running: Running,
    contract: Arc<Contract>,
    seats: usize,
    setup_of: Export,
    advance: Export,
    legal: Export,
    draw: Export,
}

impl ComponentReferee {
    pub fn begin(beginning: &Beginning, mut running: Running, seed: u64) -> Result<Begun, Stopped> {
        let Beginning { referee, contract, rules, seats, .. } = beginning;
        let [begin, setup_of, advance, legal, draw] =
            running.call("while the referee was loaded", MAX_CALL_BYTES, |store| {
                let started = referee.linked.start(store, contract.terms.fuel)?;
                let mut find = |name| Export::find(&referee.linked, &started, store, REFEREE_INTERFACE, name);
                Ok([find("begin")?, find("setup-of")?, find("advance")?, find("legal")?, find("draw")?])
            })?;
        let mut this = Self { running, contract: contract.clone(), seats: *seats, setup_of, advance, legal, draw };
        let mut arguments = contract.rules.as_ref().map(|ty| Packed::from_json(rules, ty)).unwrap_or_default();
        arguments.append(&Packed::of_words(&[*seats as u64, seed]));
        let Returned { value, size } = call(&mut this.running, "in `begin`", &begin, &arguments)?;
        let result = value.reader();
        let is_refused = result.word() != 0;
        if is_refused {
            return Ok(Err(text::printable_lines(&shorten(result.text(), 4000))));
        }
        let turn = this.turn(&result, size)?;
        Ok(Ok((Box::new(this), turn)))
    }

    fn turn(&self, reader: &Reader<'_>, size: usize) -> Result<Turn, Stopped> {
        let Contract { types, component_violations, outcome, .. } = &*self.contract;
        let violations = reader.json(component_violations);
        let asked = (0..reader.word()).map(|_| (reader.word() as usize, reader.value(&types.observation)));
        let asked: Vec<_> = asked.collect();
        let mut turn = Turn::new(self.seats, &violations, &reader.json(outcome))?;
        for (seat, observation) in if turn.outcome.is_none() { asked } else { Vec::new() } {
            turn.ask(seat, || for_a_bot("an observation", observation, &types.observation, size))?;
        }
        Ok(turn)
    }
}

fn call(running: &mut Running, place: &str, function: &Export, arguments: &Packed) -> Result<Returned, Stopped> {
    running.call(place, abi::MAX_COPIED_BYTES, |store| {
        let returned = function.call(store, arguments)?;
        meter::charge(store, returned.size as u64 * BYTE_PRICE)?;
        Ok(returned)
    })
}

/// `size` is that of the whole result that the value is part of. A small one saves measuring the value.
fn for_a_bot(what: &str, value: Packed, ty: &Type, size: usize) -> Result<Datum, Stopped> {
    if size > MAX_VALUE_BYTES && value.reader().json_text(ty).len() > MAX_VALUE_BYTES {
        let limit = short_bytes(MAX_VALUE_BYTES as u64);
        return Err(Stopped::game(format!("{what} is too large: the limit is {limit}")));
    }
    Ok(Datum::Packed(value))
}

impl Referee for ComponentReferee {
    fn setup(&mut self, seat: usize, seed: u64) -> Result<Datum, Stopped> {
        let setup = call(&mut self.running, "in `setup`", &self.setup_of, &Packed::of_words(&[seat as u64, seed]))?;
        for_a_bot("a setup", setup.value, &self.contract.types.setup, setup.size)
    }

    fn advance(&mut self, commands: &[Option<&Datum>]) -> Result<Turn, Stopped> {
        let mut list = Packed::with_room(128);
        list.push(commands.len() as u64);
        for command in commands {
            list.push(command.is_some().into());
            command.iter().for_each(|command| list.append(&command.packed(&self.contract.types.command)));
        }
        let turn = call(&mut self.running, "in `advance`", &self.advance, &list)?;
        self.turn(&turn.value.reader(), turn.size)
    }

    fn legal(&mut self, seat: usize) -> Result<Option<Vec<Datum>>, Stopped> {
        let returned = call(&mut self.running, "in `legal`", &self.legal, &Packed::of_words(&[seat as u64]))?;
        let legal = returned.value.reader();
        let command = |_| Datum::Packed(legal.value(&self.contract.types.command));
        Ok((legal.word() != 0).then(|| (0..legal.word()).map(command).collect()))
    }

    fn draw_json(&mut self, seat: Option<usize>) -> Result<Value, Stopped> {
        let picture =
            call(&mut self.running, "in `draw`", &self.draw, &Packed::from_json(&seat.into(), &self.contract.viewer))?;
        Ok(picture.value.reader().json(&self.contract.component_picture))
    }

    fn running(&mut self) -> &mut Running {
        &mut self.running
    }
}
