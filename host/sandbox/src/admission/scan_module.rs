//! Measures one core module: what an instance of it takes, and the weight of each function's frame.

use wasmparser::{
    BlockType, ConstExpr, DataKind, ElementItems, ElementKind, FuncToValidate, FuncValidator, FuncValidatorAllocations,
    FunctionBody, Operator, Payload, ValType, ValidatorResources, WasmModuleResources,
};

use super::{
    Refusal, caps,
    effort::Effort,
    native_frame::{NativeFrame, slot_bytes},
    scan::Problem,
};
use crate::prices;

#[derive(Default)]
pub(super) struct ModuleScan {
    pub footprint: Footprint,
    pub code_bytes: u64,
    /// Over all functions, with their operands.
    pub locals: u64,
    /// What its functions take to compile.
    pub steps: u64,
    pub start: Option<u32>,
    /// The results of each function type.
    pub results: Vec<Vec<ValType>>,
    /// For each function body.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub type_index: u32,
    /// None if the function need not be counted.
    pub weight: Option<u32>,
    /// Fuel for entering it, beyond what wasmtime charges.
    pub price: u32,
}

/// What instances take before any of their code runs.
#[derive(Default)]
pub(super) struct Footprint {
    pub memory_bytes: u64,
    instances: u64,
    memories: u64,
    tables: u64,
    table_elements: u64,
    data_bytes: u64,
    segments: u64,
    items: u64,
}

impl Footprint {
    /// Adds one instance of a module.
    pub fn add(&mut self, module: &Self) -> Result<(), Refusal> {
        self.memory_bytes += module.memory_bytes;
        let parts = [
            (&mut self.instances, 1, caps::INSTANCES),
            (&mut self.memories, module.memories, caps::MEMORIES),
            (&mut self.tables, module.tables, caps::TABLES),
            (&mut self.table_elements, module.table_elements, caps::TABLE_ELEMENTS),
            (&mut self.data_bytes, module.data_bytes, caps::DATA_BYTES),
            (&mut self.segments, module.segments, caps::SEGMENTS),
            (&mut self.items, module.items, caps::INSTANCE_ITEMS),
        ];
        parts.into_iter().try_for_each(|(total, more, cap)| {
            *total += more;
            cap.check(*total)
        })
    }
}

impl ModuleScan {
    pub fn section(&mut self, payload: Payload<'_>) -> Result<(), Problem> {
        let footprint = &mut self.footprint;
        match payload {
            Payload::TypeSection(types) => {
                for function_type in types.into_iter_err_on_gc_types() {
                    let function_type = function_type?;
                    caps::PARAMETERS.check(function_type.params().len())?;
                    caps::RESULTS.check(function_type.results().len())?;
                    self.results.push(function_type.results().to_vec());
                }
            }
            Payload::ImportSection(imports) => footprint.items += u64::from(imports.count()),
            Payload::ExportSection(exports) => footprint.items += u64::from(exports.count()),
            Payload::GlobalSection(globals) => {
                for global in globals {
                    footprint.items += 1;
                    check_constant(&global?.init_expr)?;
                }
            }
            Payload::FunctionSection(functions) => footprint.items += u64::from(functions.count()),
            Payload::MemorySection(memories) => {
                for memory in memories {
                    footprint.memories += 1;
                    footprint.memory_bytes += memory?.initial << 16;
                }
            }
            Payload::TableSection(tables) => {
                for table in tables {
                    footprint.tables += 1;
                    footprint.table_elements += table?.ty.initial;
                }
            }
            Payload::ElementSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    if let ElementKind::Active { offset_expr, .. } = &segment.kind {
                        check_constant(offset_expr)?;
                    }
                    footprint.segments += 1;
                    footprint.items += u64::from(match segment.items {
                        ElementItems::Functions(items) => items.count(),
                        ElementItems::Expressions(_, items) => items.count(),
                    });
                }
            }
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    if let DataKind::Active { offset_expr, .. } = &segment.kind {
                        check_constant(offset_expr)?;
                    }
                    footprint.segments += 1;
                    footprint.data_bytes += segment.data.len() as u64;
                }
            }
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::CodeSectionStart { size, .. } => self.code_bytes = size.into(),
            _ => {}
        }
        // Also for a module that is never instantiated, since it is still compiled.
        Ok(Footprint::default().add(footprint)?)
    }

    pub fn function(
        &mut self,
        function: FuncToValidate<ValidatorResources>,
        body: &FunctionBody<'_>,
    ) -> Result<(), Problem> {
        caps::FUNCTION_BYTES.check(body.as_bytes().len())?;
        let type_index = function.ty;
        let mut validator = function.into_validator(FuncValidatorAllocations::default());
        validator.read_locals(&mut body.get_binary_reader())?;
        let locals = validator.len_locals();
        caps::LOCALS.check(locals)?;

        let (mut height, mut computing, mut calls, mut effort) = (0, 0, false, Effort::default());
        let mut kept_bytes = 0;
        let mut native_frame = NativeFrame::new(&validator);
        let mut operators = body.get_operators_reader()?;
        while !operators.eof() {
            let (operator, offset) = operators.read_with_offset()?;
            effort.add(&operator, &validator.visitor(offset));
            native_frame.add(offset, &operator, &mut validator)?;
            height = height.max(validator.operand_stack_height());
            kept_bytes += bytes_kept(&operator, &validator);
            match role(&operator) {
                Role::Moves => {}
                Role::Computes => computing += 1,
                Role::Calls => (calls, computing) = (true, computing + 1),
                Role::Branches => caps::BLOCK_DEPTH.check(validator.control_stack_height())?,
            }
        }
        operators.finish()?;
        let steps = effort.steps(locals + height);
        caps::FUNCTION_STEPS.check(steps)?;
        self.steps += steps;

        let weight = prices::frame_weight(locals, height, computing).max(kept_bytes / prices::KEPT_BYTES_PER_UNIT);
        let weight = (calls || weight > prices::LIGHT_LEAF).then_some(weight);
        native_frame.check(validator.index(), weight.filter(|_| calls))?;
        self.frames.push(Frame { type_index, weight, price: prices::large_frame(locals, height) });
        self.locals += u64::from(locals + height);
        caps::ALL_LOCALS.check(self.locals)?;
        Ok(())
    }
}

fn check_constant(expression: &ConstExpr<'_>) -> Result<(), Refusal> {
    caps::CONSTANT_BYTES.check(expression.get_binary_reader().bytes_remaining())
}

/// The room for the values that an instruction hands on to other blocks. Each may get a place of its own in the frame.
fn bytes_kept(operator: &Operator<'_>, validator: &FuncValidator<ValidatorResources>) -> u32 {
    let room = |value: &ValType| slot_bytes(*value);
    match *operator {
        Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
            validator.get_local_type(local_index).iter().map(room).sum()
        }
        Operator::Block { blockty } | Operator::Loop { blockty } | Operator::If { blockty } => match blockty {
            BlockType::Empty => 0,
            BlockType::Type(result) => room(&result),
            BlockType::FuncType(index) => validator.resources().sub_type_at(index).map_or(0, |signature| {
                let signature = signature.unwrap_func();
                signature.params().iter().chain(signature.results()).map(room).sum()
            }),
        },
        _ => 0,
    }
}

enum Role {
    /// Makes no value that a frame might have to keep.
    Moves,
    Computes,
    Calls,
    Branches,
}

fn role(operator: &Operator<'_>) -> Role {
    use Operator::*;
    match operator {
        Call { .. } | CallIndirect { .. } | ReturnCall { .. } | ReturnCallIndirect { .. } => Role::Calls,
        Block { .. } | Loop { .. } | If { .. } | Else | Br { .. } | BrIf { .. } | BrTable { .. } => Role::Branches,
        End | Return | Unreachable | Nop | Drop => Role::Moves,
        LocalGet { .. } | LocalSet { .. } | LocalTee { .. } | GlobalSet { .. } => Role::Moves,
        I32Const { .. } | I64Const { .. } => Role::Moves,
        I32Store { .. } | I32Store8 { .. } | I32Store16 { .. } | I64Store { .. } => Role::Moves,
        _ => Role::Computes,
    }
}
