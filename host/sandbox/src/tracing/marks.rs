//! Makes a twin of an admitted component that tells the host of every call and return, and burns the same fuel.
//!
//! A mark is a `memory.grow` by a constant, on an added memory that can hold nothing. The limiter sees the constant and
//! refuses. An import would be plainer, but `cabi_realloc` and post-return functions may not call one.
//!
//! Marks are free under the twin's [`price_list`]. The bot's own uses of those two instructions are padded with `nop`s
//! to their usual price, and a grow by a constant adds no check of the fuel. So the twin runs out where the bot does.
//!
//! A script's twin has a mark wherever its interpreter changes the running frame. That mark is in an added function,
//! because wasmtime writes the fuel back only at calls. The unit that entering the function costs pays for the store.

use std::collections::BTreeMap;

use anyhow::Result;
use wasm_encoder::{CodeSection, ComponentSectionId, Encode, InstructionSink, MemoryType, Section, SectionId};
use wasmparser::{
    BinaryReader, CodeSectionReader, FunctionBody, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};
use wasmtime::OperatorCost;

use super::{
    field_stores::FieldStores,
    names::{FunctionId, Names},
};
use crate::prices;

/// wasmtime writes the fuel back only at calls and returns, so it is exact at `Entered` and `Returned`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Entered(FunctionId),
    /// Follows every call.
    Returned,
    /// Precedes a call that may lead to the host, and so enter no function.
    MayLeave,
    /// Precedes a tail call.
    Replacing,
}

impl Mark {
    /// What a request to grow a memory stands for, if it is a mark.
    #[inline]
    pub fn of_growth(desired: usize, maximum: Option<usize>) -> Option<Self> {
        (maximum == Some(0)).then_some(match desired >> 16 {
            0 | 1 => Self::Returned,
            2 => Self::MayLeave,
            3 => Self::Replacing,
            pages => Self::Entered((pages - 4) as FunctionId),
        })
    }

    fn pages(self) -> u32 {
        match self {
            Self::Returned => 1,
            Self::MayLeave => 2,
            Self::Replacing => 3,
            Self::Entered(function) => 4 + function,
        }
    }
}

/// Where a twin has its marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sites {
    Calls,
    /// Before each 32-bit store to a field at this offset.
    Stores(u32),
}

pub(crate) fn price_list(sites: Sites) -> OperatorCost {
    let mut cost = prices::instructions();
    (cost.I32Const, cost.MemoryGrow, cost.Nop) = (0, 0, 1);
    if sites != Sites::Calls {
        (cost.Call, cost.I32Store) = (0, 0);
    }
    cost
}

pub(crate) fn add_to_component(admitted: &[u8], sites: Sites, names: &mut Names) -> Result<Vec<u8>> {
    let mut twin = admitted[..HEADER].to_vec();
    for (id, contents) in sections(admitted)? {
        twin.push(id);
        if id == u8::from(ComponentSectionId::CoreModule) {
            add_to_module(contents, sites, names)?.encode(&mut twin);
        } else {
            contents.encode(&mut twin);
        }
    }
    Ok(twin)
}

const HEADER: usize = 8;

fn sections(binary: &[u8]) -> Result<Vec<(u8, &[u8])>> {
    let (mut reader, mut sections) = (BinaryReader::new(&binary[HEADER..], HEADER), Vec::new());
    while !reader.eof() {
        let (id, length) = (reader.read_u8()?, reader.read_var_u32()?);
        sections.push((id, reader.read_bytes(length as usize)?));
    }
    Ok(sections)
}

fn add_to_module(module: &[u8], sites: Sites, names: &mut Names) -> Result<Vec<u8>> {
    let outline = Outline::of(module)?;
    let adds_function = sites != Sites::Calls && outline.own_functions > 0;
    let mut twin = module[..HEADER].to_vec();
    for (id, contents) in sections(module)? {
        if id == u8::from(SectionId::Code) {
            let mut code = CodeSection::new();
            for (index, body) in
                (outline.imported_functions..).zip(CodeSectionReader::new(BinaryReader::new(contents, 0))?)
            {
                let function = (sites == Sites::Calls).then(|| names.id(outline.names.get(&index).copied(), index));
                code.raw(&outline.add_to_body(&body?, sites, function)?);
            }
            if adds_function {
                let mut marking = vec![NO_LOCALS];
                outline.write_mark(&mut marking, Mark::Returned);
                InstructionSink::new(&mut marking).end();
                code.raw(&marking);
            }
            code.append_to(&mut twin);
        } else if id == u8::from(SectionId::Memory) {
            append_section(&mut twin, id, contents, &empty_memory())?;
        } else if id == u8::from(SectionId::Type) && adds_function {
            append_section(&mut twin, id, contents, &EMPTY_FUNCTION_TYPE)?;
        } else if id == u8::from(SectionId::Function) && adds_function {
            let mut type_index = Vec::new();
            outline.types.encode(&mut type_index);
            append_section(&mut twin, id, contents, &type_index)?;
        } else {
            twin.push(id);
            contents.encode(&mut twin);
        }
        if outline.memory_goes_after == Some(id) {
            append_section(&mut twin, SectionId::Memory.into(), &[0], &empty_memory())?;
        }
    }
    Ok(twin)
}

const NO_LOCALS: u8 = 0;
const EMPTY_FUNCTION_TYPE: [u8; 3] = [0x60, 0, 0];

fn empty_memory() -> Vec<u8> {
    let mut encoded = Vec::new();
    MemoryType { minimum: 0, maximum: Some(0), memory64: false, shared: false, page_size_log2: None }
        .encode(&mut encoded);
    encoded
}

/// Copies a section with one more item. It comes last, so that no index moves.
fn append_section(twin: &mut Vec<u8>, id: u8, contents: &[u8], item: &[u8]) -> Result<()> {
    let mut reader = BinaryReader::new(contents, 0);
    let mut section = Vec::new();
    (reader.read_var_u32()? + 1).encode(&mut section);
    section.extend(&contents[reader.current_position()..]);
    section.extend(item);
    twin.push(id);
    section.encode(twin);
    Ok(())
}

#[derive(Default)]
struct Outline<'a> {
    types: u32,
    imported_functions: u32,
    own_functions: u32,
    memories: u32,
    /// Where a module that has no memory section gets one.
    memory_goes_after: Option<u8>,
    names: BTreeMap<u32, &'a str>,
}

impl<'a> Outline<'a> {
    fn of(module: &'a [u8]) -> Result<Self> {
        let mut outline = Self::default();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        match import?.ty {
                            TypeRef::Func(_) => outline.imported_functions += 1,
                            TypeRef::Memory(_) => outline.memories += 1,
                            _ => {}
                        }
                    }
                }
                Payload::TypeSection(types) => outline.types = types.count(),
                Payload::FunctionSection(functions) => {
                    outline.own_functions = functions.count();
                    outline.memory_goes_after = Some(SectionId::Function.into());
                }
                Payload::TableSection(_) => outline.memory_goes_after = Some(SectionId::Table.into()),
                Payload::MemorySection(memories) => {
                    outline.memories += memories.count();
                    outline.memory_goes_after = None;
                }
                Payload::CustomSection(custom) if let KnownCustom::Name(subsections) = custom.as_known() => {
                    // Admission lets a damaged name section pass, so what can be read of it is enough.
                    for subsection in subsections.into_iter().map_while(Result::ok) {
                        let Name::Function(functions) = subsection else { continue };
                        outline.names.extend(functions.into_iter().map_while(Result::ok).map(|f| (f.index, f.name)));
                    }
                }
                _ => {}
            }
        }
        Ok(outline)
    }

    fn write_mark(&self, code: &mut Vec<u8>, mark: Mark) {
        InstructionSink::new(code).i32_const(mark.pages() as i32).memory_grow(self.memories).drop();
    }

    /// `function` is None unless calls are marked.
    fn add_to_body(&self, body: &FunctionBody<'_>, sites: Sites, function: Option<FunctionId>) -> Result<Vec<u8>> {
        let usual = prices::instructions();
        let mark = |code: &mut Vec<u8>, mark: Mark| {
            if sites == Sites::Calls {
                self.write_mark(code, mark);
            }
        };
        let pad = |code: &mut Vec<u8>, price: u8| (0..price).for_each(|_| _ = InstructionSink::new(code).nop());

        let (bytes, base) = (body.as_bytes(), body.range().start);
        let mut operators = body.get_operators_reader()?;
        let mut code = bytes[..operators.original_position() - base].to_vec();
        if let Some(function) = function {
            mark(&mut code, Mark::Entered(function));
        }
        let mut field_stores = if let Sites::Stores(offset) = sites { Some(FieldStores::new(offset)) } else { None };
        while !operators.eof() {
            let (operator, offset) = operators.read_with_offset()?;
            let is_marked_store = field_stores.as_mut().is_some_and(|stores| stores.is_next(&operator));
            match operator {
                Operator::Nop => {
                    pad(&mut code, usual.Nop);
                    continue;
                }
                Operator::I32Const { .. } => pad(&mut code, usual.I32Const),
                Operator::MemoryGrow { .. } => pad(&mut code, usual.MemoryGrow),
                _ if is_marked_store => {
                    InstructionSink::new(&mut code).call(self.imported_functions + self.own_functions);
                }
                Operator::I32Store { .. } if sites != Sites::Calls => pad(&mut code, usual.I32Store),
                Operator::Call { .. } if sites != Sites::Calls => pad(&mut code, usual.Call),
                Operator::Call { function_index } if function_index >= self.imported_functions => {}
                Operator::Call { .. } | Operator::CallIndirect { .. } => mark(&mut code, Mark::MayLeave),
                Operator::ReturnCall { .. } | Operator::ReturnCallIndirect { .. } => mark(&mut code, Mark::Replacing),
                _ => {}
            }
            code.extend(&bytes[offset - base..operators.original_position() - base]);
            if matches!(operator, Operator::Call { .. } | Operator::CallIndirect { .. }) {
                mark(&mut code, Mark::Returned);
            }
        }
        Ok(code)
    }
}
