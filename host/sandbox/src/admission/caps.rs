//! Bounds on a component's size and shape. Compiling has no budget, so these are its budget.

use bout_core::text::grouped;

use super::Refusal;

pub struct Cap {
    pub most: u64,
    pub what: &'static str,
}

pub const FILE_BYTES: Cap = Cap { most: 64 << 20, what: "bytes" };
pub const SCRIPT_BYTES: Cap = Cap { most: 4 << 20, what: "bytes of script" };
pub const CODE_BYTES: Cap = Cap { most: 32 << 20, what: "bytes of code" };
/// As `effort.rs` counts them.
pub const ALL_STEPS: Cap = Cap { most: 32_000_000, what: "steps of compiling" };
pub const FUNCTIONS: Cap = Cap { most: 200_000, what: "functions" };
pub const ALL_LOCALS: Cap = Cap { most: 5_000_000, what: "locals and operands" };
pub const FUNCTION_TYPES: Cap = Cap { most: 20_000, what: "function types" };
pub const MODULES: Cap = Cap { most: 100, what: "core modules" };
pub const COMPONENT_FUNCTIONS: Cap = Cap { most: 2_000, what: "lifted and lowered functions" };
pub const COMPONENT_INSTANCES: Cap = Cap { most: 200, what: "component instances" };

// Over all instances, since one module may be instantiated many times.
pub const INSTANCES: Cap = Cap { most: 100, what: "core instances" };
pub const MEMORIES: Cap = Cap { most: 4, what: "memories" };
pub const TABLES: Cap = Cap { most: 8, what: "tables" };
pub const TABLE_ELEMENTS: Cap = Cap { most: 100_000, what: "table elements" };
pub const DATA_BYTES: Cap = Cap { most: 64 << 20, what: "bytes of data" };
pub const SEGMENTS: Cap = Cap { most: 200_000, what: "data and element segments" };
pub const INSTANCE_ITEMS: Cap = Cap { most: 400_000, what: "imports, exports, globals, functions and elements" };
/// An offset or a first value may be a sum of any length, which is compiled like code.
pub const CONSTANT_BYTES: Cap = Cap { most: 64, what: "bytes in one constant expression" };

// For each function.
pub const FUNCTION_BYTES: Cap = Cap { most: 2 << 20, what: "bytes in one function" };
pub const FUNCTION_STEPS: Cap = Cap { most: 1_500_000, what: "steps of compiling in one function" };
pub const PARAMETERS: Cap = Cap { most: 128, what: "parameters in one function type" };
pub const RESULTS: Cap = Cap { most: 16, what: "results in one function type" };
pub const LOCALS: Cap = Cap { most: 20_000, what: "locals in one function" };
pub const BLOCK_DEPTH: Cap = Cap { most: 20_000, what: "nested blocks in one function" };

#[rustfmt::skip]
pub const ALL: [Cap; 24] = [
    FILE_BYTES, SCRIPT_BYTES, CODE_BYTES, FUNCTIONS, ALL_LOCALS, FUNCTION_TYPES, MODULES, COMPONENT_FUNCTIONS,
    COMPONENT_INSTANCES, INSTANCES, MEMORIES, TABLES, TABLE_ELEMENTS, DATA_BYTES, SEGMENTS, INSTANCE_ITEMS,
    CONSTANT_BYTES, FUNCTION_BYTES, PARAMETERS, RESULTS, LOCALS, BLOCK_DEPTH, ALL_STEPS, FUNCTION_STEPS,
];

impl Cap {
    pub fn check(&self, found: impl TryInto<u64>) -> Result<(), Refusal> {
        if found.try_into().is_ok_and(|found| found <= self.most) {
            return Ok(());
        }
        Err(Refusal(format!(
            "it has more than {} {}, the maximum for a bot; make it smaller, and build with optimisation on",
            grouped(self.most),
            self.what
        )))
    }
}
