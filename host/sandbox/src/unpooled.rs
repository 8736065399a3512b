//! A second engine that runs the same compiled code outside the instance pool.
//!
//! wasmtime has one allocator and one stack limit for each engine. A match needs another engine if it can be paused, and
//! would otherwise keep its places in the pool, or if it needs a larger stack.

use std::sync::Arc;

use wasmtime::component::{Component, Linker};

use crate::{cache::Compiled, engine::Runtime, guest::Guest, imports, linked::Linked};

pub(crate) struct Unpooled {
    pub runtime: Runtime,
    linker: Linker<Guest>,
}

impl Unpooled {
    /// `wasm_stack` is the native stack for guest code, in bytes.
    pub fn new(original: &Runtime, wasm_stack: usize) -> wasmtime::Result<Self> {
        let runtime = original.with_wasm_stack(wasm_stack)?;
        Ok(Self { linker: imports::linker(&runtime.engine)?, runtime })
    }

    /// Links a bot's machine code in this engine. Nothing is compiled again.
    pub fn copy(&self, linked: &Linked) -> wasmtime::Result<Arc<Linked>> {
        let code = linked.pre.component().serialize()?;
        // SAFETY: wasmtime made these bytes in the line above.
        #[expect(unsafe_code)]
        let component = unsafe { Component::deserialize(&self.runtime.engine, code) }?;
        let compiled = Compiled { component, facts: linked.facts.clone(), wiring: linked.wiring.clone() };
        Ok(Arc::new(Linked::new(&self.linker, compiled)?))
    }
}
