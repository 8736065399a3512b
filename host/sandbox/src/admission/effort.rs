//! Estimates what a function takes to compile. Its size says little: one instruction can make the compiler hold 80 kB.

use wasmparser::{ModuleArity, Operator};

/// Steps for an instruction. One step makes the compiler hold about 1 kB, and takes it about 10 µs.
const PLAIN: u64 = 3;
/// These hide a check of the fuel, or a table's lazy filling.
const BRANCHING: u64 = 12;
const BULK: u64 = 32;
const TABLE_TO_TABLE: u64 = 88;
/// The compiler keeps each local's value for each branch; so many of those make a step.
const KEPT_IN_A_STEP: u64 = 16;

#[derive(Default)]
pub(super) struct Effort {
    steps: u64,
    /// The parameters and results of blocks, each of which the compiler keeps as a local.
    block_values: u64,
    /// With those that the compiler adds.
    branches: u64,
}

impl Effort {
    /// `function` is as it stands before the instruction.
    pub fn add(&mut self, operator: &Operator<'_>, function: &impl ModuleArity) {
        use Operator::*;
        let values = || operator.operator_arity(function).map_or(0, |(taken, given)| u64::from(taken + given));
        let (steps, branches) = match operator {
            Nop | Drop | End | LocalGet { .. } | LocalSet { .. } | LocalTee { .. } => (0, 0),
            I32Const { .. } | I64Const { .. } => (0, 0),
            Call { .. } => (PLAIN + values(), 0),
            Block { .. } | If { .. } | Else | Br { .. } | BrIf { .. } => (values().max(2), 1),
            BrTable { targets } => {
                let branches = 1 + u64::from(targets.len());
                (branches * values(), branches)
            }
            Loop { .. } | Return | ReturnCall { .. } | MemoryGrow { .. } | TableGet { .. } => (BRANCHING + values(), 3),
            CallIndirect { .. } | ReturnCallIndirect { .. } => (2 * BRANCHING + values(), 4),
            MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } | TableFill { .. } | TableGrow { .. } => {
                (BULK, 8)
            }
            TableCopy { .. } | TableInit { .. } => (TABLE_TO_TABLE, 16),
            _ => (PLAIN, 0),
        };
        if let Block { blockty } | Loop { blockty } | If { blockty } = *operator {
            self.block_values +=
                function.block_type_arity(blockty).map_or(0, |(taken, given)| u64::from(taken + given));
        }
        self.steps += steps;
        self.branches += branches;
    }

    /// The steps of a whole function with so many locals and operands.
    pub fn steps(&self, locals: u32) -> u64 {
        self.steps + (u64::from(locals) + self.block_values) * self.branches / KEPT_IN_A_STEP
    }
}
