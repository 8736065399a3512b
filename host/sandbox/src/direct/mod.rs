//! Runs a component's core modules without wasmtime's component layer, which takes most of a cheap call's time.
//!
//! The machine code is the same on both paths, and so is the fuel. What the layer does beside that, the canonical ABI,
//! is done again here for the shape that most bots have. The layer stays as the reference, and runs every other shape.

mod call;
mod host;
mod inert;
mod wiring;

use std::sync::Arc;

use bout_core::Limits;
pub(crate) use call::{Flat, Function, allocate, flat, lower_text, memory, memory_mut, returned_bytes, text_at};
use wasmtime::{
    Extern, Global, GlobalType, Linker, Module, ModuleExport, Mutability, Result, StoreContextMut, ValType,
    component::{__internal::ComponentTypes, InstancePre},
    format_err,
};
pub(crate) use wiring::Wiring;
use wiring::{Item, Step};

use crate::guest::{Guest, Linear};

pub(crate) type Context<'a> = StoreContextMut<'a, Guest>;

/// The source that decides what is compiled, and what is cached with it.
pub(crate) const SOURCE: &str = concat!(include_str!("wiring.rs"), include_str!("inert.rs"));

/// A [`Wiring`] whose names are resolved, in one engine.
pub(crate) struct Direct {
    wiring: Wiring<ModuleExport>,
    /// For each step that makes an instance.
    modules: Vec<Option<Module>>,
    host: Linker<Guest>,
    pub types: Arc<ComponentTypes>,
}

/// What one start has made.
pub(crate) struct Instance<'a> {
    direct: &'a Direct,
    steps: Vec<Made>,
}

enum Made {
    Instance(wasmtime::Instance),
    Variable(Global),
    Nothing,
}

impl Direct {
    /// wasmtime gives out a component's modules only through an instance, so this makes one, which runs no code.
    pub fn new(wiring: &Wiring, pre: &InstancePre<Guest>) -> Result<Self> {
        let mut scratch = Guest::store(pre.engine(), Limits { memory: u64::MAX, ..Limits::default() }, 0, None);
        scratch.set_fuel(u64::MAX)?;
        let instance = pre.instantiate(&mut scratch)?;
        let module = |step: &Step<_>| match step {
            Step::Instantiate { module, .. } => instance.get_module(&mut scratch, &*wiring::module_export(*module)),
            _ => None,
        };
        let modules: Vec<_> = wiring.steps.iter().map(module).collect();
        let wiring =
            wiring.resolve(|step, name| modules[step].as_ref()?.get_export_index(name)).ok_or_else(miswired)?;
        Ok(Self { wiring, modules, host: host::linker(pre.engine())?, types: pre.instance_type().types.clone() })
    }

    /// No guest code runs, since admission has made start functions into exports.
    pub fn instantiate(&self, store: &mut Context<'_>) -> Result<Instance<'_>> {
        let mut made = Instance { direct: self, steps: Vec::with_capacity(self.modules.len()) };
        for (step, module) in self.wiring.steps.iter().zip(&self.modules) {
            made.steps.push(made.take(store, step, module.as_ref())?);
        }
        let mut find = |item: &Option<_>| item.as_ref().map(|item| made.item(store, item)).transpose();
        let memory = find(&self.wiring.memory)?.and_then(Extern::into_memory);
        let realloc = find(&self.wiring.realloc)?.and_then(Extern::into_func);
        store.data_mut().linear = Linear { memory, realloc, is_confined: false };
        Ok(made)
    }
}

impl Instance<'_> {
    /// `interface` is none for a function that the component itself exports.
    pub fn function(&self, store: &mut Context<'_>, interface: Option<&str>, name: &str) -> Result<Function> {
        let mut lifts = self.direct.wiring.lifts.iter();
        let lift = lifts.find(|lift| lift.name == name && lift.interface.as_deref() == interface);
        let lift = lift.ok_or_else(|| format_err!("`{name}` is not a function"))?;
        let mut core = |item| self.item(store, item)?.into_func().ok_or_else(miswired);
        let post_return = lift.post_return.as_ref().map(&mut core).transpose()?;
        Ok(Function { core: core(&lift.core)?, post_return, ty: lift.ty })
    }

    pub fn types(&self) -> &Arc<ComponentTypes> {
        &self.direct.types
    }

    fn take(&self, store: &mut Context<'_>, step: &Step<ModuleExport>, module: Option<&Module>) -> Result<Made> {
        match step {
            Step::Instantiate { imports, .. } => {
                let imports = imports.iter().map(|item| self.item(store, item)).collect::<Result<Vec<_>>>()?;
                wasmtime::Instance::new(store, module.ok_or_else(miswired)?, &imports).map(Made::Instance)
            }
            Step::Variable(value) => {
                Global::new(store, GlobalType::new(ValType::I32, Mutability::Var), (*value).into()).map(Made::Variable)
            }
            Step::Fill { table, functions } => {
                let table = self.item(store, table)?.into_table().ok_or_else(miswired)?;
                for (index, function) in (0..).zip(functions) {
                    let function = self.item(store, function)?.into_func().ok_or_else(miswired)?;
                    table.set(&mut *store, index, function.into())?;
                }
                Ok(Made::Nothing)
            }
        }
    }

    fn item(&self, store: &mut Context<'_>, item: &Item<ModuleExport>) -> Result<Extern> {
        let found = match item {
            Item::Host(name) => return self.direct.host.get(store, host::MODULE, name),
            Item::Export(step, _) | Item::Variable(step) => match (&self.steps[*step], item) {
                (Made::Instance(instance), Item::Export(_, export)) => instance.get_module_export(store, export),
                (Made::Variable(variable), _) => Some((*variable).into()),
                _ => None,
            },
        };
        found.ok_or_else(miswired)
    }
}

fn miswired() -> wasmtime::Error {
    format_err!("a component is not wired as it was when it was compiled")
}
