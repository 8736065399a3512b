//! Calls into a module script, whose runtime knows no game. The game's WIT types give values their form, and check answers.

use std::{collections::BTreeMap, sync::Arc};

use bout_core::{Fault, ScriptLanguage};
use bout_values::{Dialect, Interface, Type};
use serde_json::Value;
use wasmtime::{
    AsContextMut, Result, StoreContextMut,
    component::{ComponentNamedList, Instance, Lift, Lower, TypedFunc},
};

use crate::{
    LoadError,
    admission::MODULE_SCRIPT,
    bot::Linked,
    guest::Guest,
    meter, prices,
    reported::Reported,
    script::{self, PARSING_FUEL},
    script_files::Script,
};

/// The most bytecode that a script may compile to.
const MAX_CODE_BYTES: usize = 64 << 20;

type Context<'a> = StoreContextMut<'a, Guest>;

/// Compiles the script's files to bytecode, and refuses one with a syntax error or an import that can't succeed.
pub(crate) fn compile(runtime: &Linked, script: &Arc<Script>) -> Result<BTreeMap<String, Vec<u8>>, LoadError> {
    let mut store = script::parsing_store(runtime, script);
    store.set_hostcall_fuel(MAX_CODE_BYTES);
    let store = &mut store.as_context_mut();
    let compiled = runtime.instantiate(store, PARSING_FUEL).and_then(|instance| {
        function::<(), (Vec<(String, Vec<u8>)>,)>(runtime, instance, store, "compile")?.call(&mut *store, ())
    });
    match compiled {
        Ok((code,)) => Ok(code.into_iter().collect()),
        Err(error) => Err(match error.downcast_ref() {
            Some(Reported { kind: Fault::Crash, message }) => script.refusal(message).into(),
            _ => script::too_complex(error, store),
        }),
    }
}

/// A script whose top level has run.
pub(crate) struct Module {
    dialect: Dialect,
    has: TypedFunc<(String,), (bool,)>,
    call: TypedFunc<(String, Vec<u8>, bool), (String,)>,
}

impl Module {
    pub fn load(
        runtime: &Linked,
        instance: Instance,
        store: &mut Context<'_>,
        language: ScriptLanguage,
        seed: u64,
        types: &Interface,
    ) -> Result<Self> {
        let dialect = if language == ScriptLanguage::Python { Dialect::Python } else { Dialect::JavaScript };
        let shapes = bout_values::shapes(&[&types.setup, &types.observation], dialect);
        store.data_mut().wasi.set_clocks_by_seed();
        function::<(u64, Vec<String>), ()>(runtime, instance, store, "load")?.call(&mut *store, (seed, shapes))?;
        Ok(Self {
            dialect,
            has: function(runtime, instance, store, "has")?,
            call: function(runtime, instance, store, "call")?,
        })
    }

    /// Calls the bot's `start` if it has one.
    pub fn start_bot(&self, store: &mut Context<'_>, setup: (&Type, &Value)) -> Result<()> {
        if !self.has(store, "observe")? {
            let example = match self.dialect {
                Dialect::Python => "def observe(seen):",
                _ => "export function observe(seen) { ... }",
            };
            let message = format!("the script has no function to call for each move; it needs `{example}`");
            return Err(Reported { kind: Fault::Crash, message }.into());
        }
        if self.has(store, "start")? {
            self.call(store, "start", &[setup], false)?;
        }
        Ok(())
    }

    /// Calls a function, and gives its result, which must be of the type `answer`.
    pub fn ask(
        &self,
        store: &mut Context<'_>,
        name: &str,
        arguments: &[(&Type, &Value)],
        answer: &Type,
    ) -> Result<Value> {
        let text = self.call(store, name, arguments, true)?;
        let read = match serde_json::from_str(&text) {
            Ok(value) => answer.read(&value, self.dialect).map_err(|mismatch| format!("its answer{mismatch}")),
            Err(_) => Err("its answer has a number that is too large, or text that is not valid Unicode".into()),
        };
        read.map_err(|message| Reported { kind: Fault::BadAnswer, message }.into())
    }

    fn has(&self, store: &mut Context<'_>, name: &str) -> Result<bool> {
        Ok(self.has.call(store, (self.dialect.name(name),))?.0)
    }

    fn call(
        &self,
        store: &mut Context<'_>,
        name: &str,
        arguments: &[(&Type, &Value)],
        answers: bool,
    ) -> Result<String> {
        let arguments = bout_values::arguments(arguments, self.dialect);
        let (answer,) = self.call.call(&mut *store, (self.dialect.name(name), arguments, answers))?;
        // This pays for checking the answer, and makes a call that overshot its fuel a fault before that is done.
        meter::charge(store, answer.len() as u64 * prices::HOST_BYTE)?;
        Ok(answer)
    }
}

fn function<P: ComponentNamedList + Lower, R: ComponentNamedList + Lift>(
    runtime: &Linked,
    instance: Instance,
    store: &mut Context<'_>,
    name: &str,
) -> Result<TypedFunc<P, R>> {
    instance.get_typed_func(store, runtime.export(MODULE_SCRIPT, name)?)
}

#[cfg(test)]
mod tests {
    use bout_core::{Program, Runtime};
    use serde_json::json;

    use super::*;
    use crate::{EngineOptions, Sandbox};

    const WIT: &str = "package a:b; interface game {
        flags perks { fast, far-sighted }
        record point { x: s8, y: u32 }
        variant order { pass, go(point), say(option<string>) }
        record setup {
            big-id: u64, debt: s64, zero: u64, ratio: f64, initial: char, perks: perks, %from: option<point>,
            orders: list<order>, pair: tuple<bool, list<point>>, bytes: list<u8>,
        }
        type observation = u8;
        type command = tuple<setup, u8>;
    }";

    /// The built-in games use few kinds of types, and no class.
    #[test]
    fn every_kind_of_value_passes_through_a_class_unchanged() {
        let python = "
class Referee:
    def __init__(self, given): self.given = given
    def to_act(self, seat): return self.given, seat + self.given.pair[1][0].x";
        let javascript = "export default class {
            constructor(given) { this.given = given; }
            toAct(seat) { return [this.given, seat + this.given.pair[1][0].x]; } }";
        let types = Interface::parse(WIT, "game").unwrap();
        let point = json!({ "x": -2, "y": u32::MAX });
        let given = json!({
            "big_id": u64::MAX.to_string(), "debt": i64::MIN.to_string(), "zero": "0", "ratio": 0.1 + 0.2, "initial": "😀",
            "perks": ["far-sighted"], "from": point, "pair": [true, [point]], "bytes": (0..40).collect::<Vec<_>>(),
            "orders": [{ "tag": "pass", "val": null }, { "tag": "go", "val": point }, { "tag": "say", "val": "\"\0한" }],
        });
        let sandbox = Sandbox::new(&EngineOptions::default()).unwrap();
        for (source, language) in [(python, ScriptLanguage::Python), (javascript, ScriptLanguage::JavaScript)] {
            let program = Program::of_file("referee", source.as_bytes()).on_runtime(Some(Runtime::latest(language)));
            let bot = sandbox.load(&program).unwrap();
            let answer = sandbox.threads().install(|| {
                let mut store = script::parsing_store(&bot.linked, bot.script.as_ref().unwrap());
                let store = &mut store.as_context_mut();
                let instance = bot.linked.instantiate(store, PARSING_FUEL)?;
                let module = Module::load(&bot.linked, instance, store, language, 0, &types)?;
                let arguments = bout_values::arguments(&[(&types.setup, &given)], module.dialect);
                function::<(Vec<u8>,), ()>(&bot.linked, instance, store, "construct")?
                    .call(&mut *store, (arguments,))?;
                assert!(module.has(store, "to-act")? && !module.has(store, "draw")?);
                module.ask(store, "to-act", &[(&types.observation, &json!(7))], &types.command)
            });
            assert_eq!(answer.unwrap(), json!([given, 5]));
        }
    }
}
