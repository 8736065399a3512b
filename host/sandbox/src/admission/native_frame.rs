//! Estimates a function's native stack frame as if every value had a slot of its own, and no slot were ever reused.
//!
//! It reads only the WebAssembly, so a bot is refused on every machine or on none. No result depends on it:
//! `deep_stack.rs` gives a match whatever stack it takes. The estimate only limits how much that can be.

use bout_core::short_bytes;
use wasmparser::{FrameKind, FuncValidator, Operator, ValType, ValidatorResources};

use super::{
    Refusal,
    merges::{Flow, Kind},
};

/// For each unit of a function's weight, so a full stack of such frames takes about 1.5 GB.
pub const MAX_BYTES_PER_UNIT: u64 = 1536;

/// For one frame, whatever it weighs.
pub const MAX_FRAME_BYTES: u64 = 64 << 20;

/// So many constants fit in registers until the next instruction uses them. Compilers fill tables with any number of
/// those, which weigh nothing and need no slot.
const IN_REGISTERS: usize = 4;

pub(super) struct NativeFrame {
    /// Of the locals' first values, and of the instructions' results.
    bytes: u64,
    /// The size of each local.
    locals: Vec<u32>,
    flow: Flow,
    /// The sizes of the top operands, where those are constants that are not counted yet, or locals.
    fresh: Vec<u64>,
}

/// The size of a value's slot. Floats share the vectors' registers, and are saved whole.
pub(super) fn slot_bytes(value: ValType) -> u32 {
    if matches!(value, ValType::F32 | ValType::F64 | ValType::V128) { 16 } else { 8 }
}

impl NativeFrame {
    /// `function` has read its locals, and no instruction yet.
    pub fn new(function: &FuncValidator<ValidatorResources>) -> Self {
        let locals = (0..function.len_locals()).filter_map(|local| function.get_local_type(local));
        let locals: Vec<u32> = locals.map(slot_bytes).collect();
        Self { bytes: locals.iter().copied().map(u64::from).sum(), locals, flow: Flow::default(), fresh: Vec::new() }
    }

    /// Validates one instruction, and counts the values that it makes.
    pub fn add(
        &mut self,
        offset: usize,
        operator: &Operator<'_>,
        function: &mut FuncValidator<ValidatorResources>,
    ) -> wasmparser::Result<()> {
        use Operator::*;
        let innermost = match function.get_control_frame(0).map(|frame| frame.kind) {
            Some(FrameKind::Loop) => Kind::Loop,
            Some(FrameKind::If | FrameKind::Else) => Kind::If,
            _ => Kind::Block,
        };
        let (operands, results) = operator.operator_arity(&function.visitor(offset)).unwrap_or_default();
        function.op(offset, operator)?;
        self.flow.add(operator, innermost)?;
        let types = (0..results).filter_map(|depth| function.get_operand_type(depth as usize).flatten());
        let made = types.map(slot_bytes).map(u64::from).sum();
        match operator {
            LocalGet { .. } => self.fresh.push(0),
            I32Const { .. } | I64Const { .. } => self.fresh.push(made),
            LocalSet { .. } | LocalTee { .. } => self.count_fresh(0),
            _ => {
                self.fresh.truncate(self.fresh.len().saturating_sub(operands as usize));
                self.count_fresh(0);
                // These pass their operands on as they are.
                if !matches!(operator, Block { .. } | If { .. } | Else | BrIf { .. }) {
                    self.bytes += made;
                }
            }
        }
        self.count_fresh(IN_REGISTERS);
        Ok(())
    }

    /// Counts all but the top `keep`.
    fn count_fresh(&mut self, keep: usize) {
        self.bytes += self.fresh.drain(..self.fresh.len().saturating_sub(keep)).sum::<u64>();
    }

    /// `weight` is None for a function that can be on the stack only once.
    pub fn check(&self, function: u32, weight: Option<u32>) -> Result<(), Refusal> {
        let limit = weight.map_or(u64::MAX, |weight| u64::from(weight) * MAX_BYTES_PER_UNIT).min(MAX_FRAME_BYTES);
        let bytes = self.bytes + self.flow.merged_bytes(&self.locals);
        if bytes <= limit {
            return Ok(());
        }
        Err(Refusal(format!(
            "its function {function} may need a stack frame of over {}, the maximum that a function of its weight may \
             have; split that function, or give it fewer branches and locals",
            short_bytes(limit)
        )))
    }
}
