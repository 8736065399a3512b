//! Calls into a module script, whose runtime knows no game. The game's WIT types give values their form, and check answers.

use std::{collections::BTreeMap, sync::Arc};

use bout_core::{Fault, ScriptLanguage};
use bout_values::{Dialect, Type};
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
    ) -> Result<Self> {
        store.data_mut().wasi.set_clocks_by_seed();
        function::<(u64,), ()>(runtime, instance, store, "load")?.call(&mut *store, (seed,))?;
        Ok(Self {
            dialect: if language == ScriptLanguage::Python { Dialect::Python } else { Dialect::JavaScript },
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
    pub fn ask(&self, store: &mut Context<'_>, name: &str, arguments: &[(&Type, &Value)], answer: &Type) -> Result<Value> {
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

    fn call(&self, store: &mut Context<'_>, name: &str, arguments: &[(&Type, &Value)], answers: bool) -> Result<String> {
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
