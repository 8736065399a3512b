//! Counting fuel by function: marks in a copy of the bot, and the tracer that follows them.

mod call_tree;
mod field_stores;
pub(crate) mod interpreters;
pub(crate) mod marks;
pub(crate) mod names;
pub(crate) mod script_stack;
mod tracer;
pub(crate) mod visible_memory;

use bout_core::Fuel;
use serde::Serialize;
pub(crate) use tracer::Tracer;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// What the replay records for the profiled calls. The functions' own fuel adds up to it, and so do the stacks.
    pub fuel: Fuel,
    /// The one with the most fuel of its own first.
    pub functions: Vec<FunctionFuel>,
    pub stacks: Vec<Stack>,
    /// The first step that is left out, if the bot made too many calls to follow them all.
    pub cut_at: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FunctionFuel {
    pub name: String,
    pub own: Fuel,
    pub with_callees: Fuel,
    pub calls: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    /// Outermost first.
    pub frames: Vec<String>,
    /// The fuel that was used in the innermost frame.
    pub fuel: Fuel,
}
