//! A referee that is a class in JavaScript or Python.

use std::sync::Arc;

use bout_core::Fault;
use bout_values::Type;
use serde_json::{Value, json};

use super::{
    contract::{Contract, MAX_CALL_BYTES, MAX_VALUE_BYTES, SEAT, SEED},
    datum::Datum,
    referee::{Beginning, Begun, Referee},
    running::Running,
    turn::Turn,
};
use crate::{module_script::Module, stopped::Stopped};

const REQUIRED_METHODS: [&str; 5] = ["setup", "to-act", "observation", "advance", "outcome"];

pub(super) struct ScriptReferee {
    running: Running,
    module: Module,
    contract: Arc<Contract>,
    seats: usize,
}

impl ScriptReferee {
    pub fn begin(beginning: &Beginning, mut running: Running, seed: u64) -> Result<Begun, Stopped> {
        let Beginning { referee, contract, rules, seats, .. } = beginning;
        let no_rules = Type::Record(Vec::new());
        let rules_type = contract.rules.as_ref().unwrap_or(&no_rules);
        let module = running.call("while the referee was loaded", MAX_CALL_BYTES, |store| {
            Module::load(referee, store, &[rules_type, &contract.commands], seed, contract.terms.fuel)
        })?;
        let arguments = [(rules_type, rules), (&SEAT, &json!(seats))];
        match running.try_call(MAX_CALL_BYTES, |store| module.construct(store, &arguments))? {
            Ok(()) => {}
            // Only what the script's own code threw has a frame.
            Err(fault) if fault.kind == Fault::Crash && !fault.backtrace.is_empty() => {
                return Ok(Err(running.describe(&fault)));
            }
            Err(fault) => return Err(running.failure("in the referee's constructor", &fault)),
        }
        let mut this = Self { running, module, contract: contract.clone(), seats: *seats };
        for method in REQUIRED_METHODS {
            if !this.has(method)? {
                let name = this.module.dialect.name(method);
                return Err(Stopped::game(format!("the referee's class has no method `{name}`")));
            }
        }
        let turn = this.turn(&Value::Null)?;
        Ok(Ok((Box::new(this), turn)))
    }

    fn has(&mut self, method: &str) -> Result<bool, Stopped> {
        self.running.call("in the referee", MAX_CALL_BYTES, |store| self.module.has(store, method))
    }

    fn ask(&mut self, method: &str, arguments: &[(&Type, &Value)], answer: &Type) -> Result<Value, Stopped> {
        let max_bytes = if matches!(method, "setup" | "observation") { MAX_VALUE_BYTES } else { MAX_CALL_BYTES };
        let asked = self.running.try_call(max_bytes, |store| self.module.ask(store, method, arguments, answer))?;
        asked.map_err(|fault| self.running.failure(&format!("in `{}`", self.module.dialect.name(method)), &fault))
    }

    fn turn(&mut self, violations: &Value) -> Result<Turn, Stopped> {
        let contract = self.contract.clone();
        let mut turn = Turn::new(self.seats, violations, &self.ask("outcome", &[], &contract.outcome)?)?;
        if turn.outcome.is_none() {
            for seat in self.ask("to-act", &[], &contract.seats)?.as_array().into_iter().flatten() {
                let observe =
                    || self.ask("observation", &[(&SEAT, seat)], &contract.types.observation).map(Datum::Json);
                turn.ask(seat.as_u64().unwrap_or_default() as usize, observe)?;
            }
        }
        Ok(turn)
    }
}

impl Referee for ScriptReferee {
    fn setup(&mut self, seat: usize, seed: u64) -> Result<Datum, Stopped> {
        let contract = self.contract.clone();
        let arguments = [(&SEAT, &json!(seat)), (&SEED, &json!(seed.to_string()))];
        self.ask("setup", &arguments, &contract.types.setup).map(Datum::Json)
    }

    fn advance(&mut self, commands: &[Option<&Datum>]) -> Result<Turn, Stopped> {
        let contract = self.contract.clone();
        let json = |command: &Datum| command.json(&contract.types.command).into_owned();
        let commands = commands.iter().map(|command| command.map_or(Value::Null, json)).collect();
        let violations = self.ask("advance", &[(&contract.commands, &commands)], &contract.violations)?;
        self.turn(&violations)
    }

    fn legal(&mut self, seat: usize) -> Result<Option<Vec<Datum>>, Stopped> {
        if !self.has("legal")? {
            return Ok(None);
        }
        let contract = self.contract.clone();
        let mut legal = self.ask("legal", &[(&SEAT, &json!(seat))], &contract.legal)?;
        Ok(legal.as_array_mut().map(|legal| legal.drain(..).map(Datum::Json).collect()))
    }

    fn draw_json(&mut self, seat: Option<usize>) -> Result<Value, Stopped> {
        if !self.has("draw")? {
            return Ok(Value::Null);
        }
        let contract = self.contract.clone();
        self.ask("draw", &[(&contract.viewer, &json!(seat))], &contract.picture)
    }

    fn running(&mut self) -> &mut Running {
        &mut self.running
    }
}
