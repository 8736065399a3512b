//! Runs a component's core modules without wasmtime's component layer, which takes most of a cheap call's time.
//!
//! The machine code is the same on both paths, and so is the fuel. What the layer does beside that, the canonical ABI,
//! is done again here for the shape that most bots have. The layer stays as the reference, and runs every other shape.

mod call;
mod host;
mod wiring;

use std::sync::Arc;

use bout_core::Limits;
pub(crate) use call::{
    Flat, Function, Linear, allocate, flat, lower_text, memory, memory_mut, returned_bytes, text_at,
};
use wasmtime::{
    Extern, Linker, Module, ModuleExport, Result, StoreContextMut,
    component::{__internal::ComponentTypes, InstancePre},
    format_err,
};
use wiring::Item;
pub(crate) use wiring::Wiring;

use crate::guest::Guest;

pub(crate) type Context<'a> = StoreContextMut<'a, Guest>;

/// The source that decides what is compiled, and what is cached with it.
pub(crate) const SOURCE: &str = include_str!("wiring.rs");

/// A [`Wiring`] whose names are resolved, in one engine.
pub(crate) struct Direct {
    wiring: Wiring<ModuleExport>,
    modules: Vec<Module>,
    host: Linker<Guest>,
    pub types: Arc<ComponentTypes>,
}

/// The core instances of one start, in the order in which they were made.
pub(crate) struct Instance<'a> {
    direct: &'a Direct,
    instances: Vec<wasmtime::Instance>,
}

impl Direct {
    /// wasmtime gives out a component's modules only through an instance, so this makes one, which runs no code.
    pub fn new(wiring: &Wiring, pre: &InstancePre<Guest>) -> Result<Self> {
        let mut scratch = Guest::store(pre.engine(), Limits { memory: u64::MAX, ..Limits::default() }, 0, None);
        scratch.set_fuel(u64::MAX)?;
        let instance = pre.instantiate(&mut scratch)?;
        let module = |&(module, _): &(u32, _)| instance.get_module(&mut scratch, &*wiring::module_export(module));
        let modules: Vec<_> = wiring.instances.iter().map(module).collect::<Option<_>>().ok_or_else(miswired)?;
        let wiring = wiring.resolve(|instance, name| modules[instance].get_export_index(name)).ok_or_else(miswired)?;
        Ok(Self { wiring, modules, host: host::linker(pre.engine())?, types: pre.instance_type().types.clone() })
    }

    /// No guest code runs, since admission has made start functions into exports.
    pub fn instantiate(&self, store: &mut Context<'_>) -> Result<Instance<'_>> {
        let mut made = Instance { direct: self, instances: Vec::with_capacity(self.modules.len()) };
        for (module, (_, imports)) in self.modules.iter().zip(&self.wiring.instances) {
            let imports = imports.iter().map(|item| made.item(store, item)).collect::<Result<Vec<_>>>()?;
            made.instances.push(wasmtime::Instance::new(&mut *store, module, &imports)?);
        }
        let mut find = |item: &Option<_>| item.as_ref().map(|item| made.item(store, item)).transpose();
        let memory = find(&self.wiring.memory)?.and_then(Extern::into_memory);
        let realloc = find(&self.wiring.realloc)?.and_then(Extern::into_func);
        store.data_mut().linear = Linear::new(memory, realloc);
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

    fn item(&self, store: &mut Context<'_>, item: &Item<ModuleExport>) -> Result<Extern> {
        match item {
            Item::Export(instance, export) => {
                self.instances[*instance].get_module_export(store, export).ok_or_else(miswired)
            }
            Item::Host(name) => self.direct.host.get(store, host::MODULE, name),
        }
    }
}

fn miswired() -> wasmtime::Error {
    format_err!("a component is not wired as it was when it was compiled")
}
