//! Finds the stores in a function that write a field at a given offset. It may find others too.

use std::collections::BTreeSet;

use wasmparser::Operator;

/// A compiler puts the offset in the store, or adds it to the address first, and may then keep that in a local.
pub(super) struct FieldStores {
    offset: u32,
    top: Top,
    /// Those that were last set to the field's address.
    locals: BTreeSet<u32>,
    /// Whether the field's address is on the stack, below the value that the next store writes.
    is_pending: bool,
}

/// What the last instruction left on the operand stack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Top {
    Offset,
    FieldAddress,
    Other,
}

impl FieldStores {
    pub fn new(offset: u32) -> Self {
        Self { offset, top: Top::Other, locals: BTreeSet::new(), is_pending: false }
    }

    /// Takes a function's instructions in order, and says whether this one is such a store.
    pub fn is_next(&mut self, operator: &Operator<'_>) -> bool {
        let top = std::mem::replace(&mut self.top, Top::Other);
        match *operator {
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                match top {
                    Top::FieldAddress => self.locals.insert(local_index),
                    _ => self.locals.remove(&local_index),
                };
                if matches!(operator, Operator::LocalTee { .. }) {
                    self.top = top;
                }
                return false;
            }
            Operator::I32Load { .. } => return false,
            Operator::I32Store { memarg } => {
                return std::mem::take(&mut self.is_pending) || memarg.offset == u64::from(self.offset);
            }
            Operator::I32Const { value } if value as u32 == self.offset => self.top = Top::Offset,
            Operator::I32Add if top == Top::Offset => self.top = Top::FieldAddress,
            Operator::LocalGet { local_index } if self.locals.contains(&local_index) => self.top = Top::FieldAddress,
            _ => {}
        }
        self.is_pending |= top == Top::FieldAddress;
        false
    }
}
