//! Calls into a module script, whose runtime knows no game. The game's WIT types give values their form, and check answers.

use std::{collections::BTreeMap, sync::Arc};

use bout_core::{Fault, Fuel, ScriptLanguage};
use bout_values::{Dialect, Interface, Type};
use serde_json::Value;
use wasmtime::{
    AsContextMut, Result, StoreContextMut,
    component::{ComponentNamedList, Instance, Lift, Lower, TypedFunc},
};

use crate::{
    LoadError,
    admission::MODULE_SCRIPT,
    bot::Bot,
    guest::Guest,
    linked::Linked,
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
    pub dialect: Dialect,
    construct: TypedFunc<(Vec<u8>,), ()>,
    has: TypedFunc<(String,), (bool,)>,
    call: TypedFunc<(String, Vec<u8>, bool), (String,)>,
}

impl Module {
    /// Instantiates a script's runtime, opens a metered call and runs the top level. `given` has every argument's type.
    pub fn load(script: &Bot, store: &mut Context<'_>, given: &[&Type], seed: u64, allowance: Fuel) -> Result<Self> {
        let is_python = script.module_language() == Some(ScriptLanguage::Python);
        let dialect = if is_python { Dialect::Python } else { Dialect::JavaScript };
        let shapes = bout_values::shapes(given, dialect);
        let runtime = &*script.linked;
        let instance = runtime.instantiate(store, allowance)?;
        store.data_mut().wasi.set_clocks_by_seed();
        function::<(u64, Vec<String>), ()>(runtime, instance, store, "load")?.call(&mut *store, (seed, shapes))?;
        Ok(Self {
            dialect,
            construct: function(runtime, instance, store, "construct")?,
            has: function(runtime, instance, store, "has")?,
            call: function(runtime, instance, store, "call")?,
        })
    }

    /// Loads a bot, and calls its `start` if it has one.
    pub fn start_bot(
        bot: &Bot,
        store: &mut Context<'_>,
        types: &Interface,
        setup: &Value,
        seed: u64,
        allowance: Fuel,
    ) -> Result<Self> {
        let module = Self::load(bot, store, &[&types.setup, &types.observation], seed, allowance)?;
        if !module.has(store, "observe")? {
            let example = match module.dialect {
                Dialect::Python => "def observe(seen):",
                _ => "export function observe(seen) { ... }",
            };
            let message = format!("the script has no function to call for each move; it needs `{example}`");
            return Err(Reported { kind: Fault::Crash, message }.into());
        }
        if module.has(store, "start")? {
            module.call(store, "start", &[(&types.setup, setup)], false)?;
        }
        Ok(module)
    }

    pub fn observe(&self, store: &mut Context<'_>, types: &Interface, observation: &Value) -> Result<Value> {
        self.ask(store, "observe", &[(&types.observation, observation)], &types.command)
    }

    /// Makes an instance of the script's class, whose methods all later calls then name.
    pub fn construct(&self, store: &mut Context<'_>, arguments: &[(&Type, &Value)]) -> Result<()> {
        self.construct.call(store, (bout_values::arguments(arguments, self.dialect),))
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

    pub fn has(&self, store: &mut Context<'_>, name: &str) -> Result<bool> {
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
