//! The exports of an AssemblyScript bot: wit-bindgen's instructions for the canonical ABI, as source text.

use wit_bindgen_core::abi::{self, AbiVariant, Bindgen, Bitcast, Instruction, LiftLower, WasmType};
use wit_parser::{Alignment, ArchitectureSize, Resolve, SizeAlign, Type};

use super::types::{INDENT, Spelling};
use crate::bindings::layout::{bracketed, indent};

pub fn exports(spelling: &Spelling) -> String {
    let resolve = &spelling.types.resolve;
    let mut sizes = SizeAlign::default();
    sizes.fill(resolve);
    let mut imports = spelling.exported();
    imports.push("registered".into());
    let mut text = format!("\nimport {} from \"bout/game\";\n", bracketed("{ ", &imports, " }", INDENT));
    text += "import * as transfer from \"bout/abi/transfer\";\n\n";
    text += "export { cabi_realloc } from \"bout/abi/transfer\";\n\nlet bot: Bot | null = null;\n";

    for (name, export) in [("start", "boutStart"), ("observe", "boutObserve")] {
        let function = spelling.types.function(name);
        let mut body = Body { spelling, sizes: &sizes, text: String::new(), outer: vec![], blocks: vec![], locals: 0 };
        abi::call(resolve, AbiVariant::GuestExport, LiftLower::LiftArgsLowerResults, function, &mut body, false);

        let signature = resolve.wasm_signature(AbiVariant::GuestExport, function);
        let parameters = signature.params.iter().enumerate().map(|(nth, ty)| format!("arg{nth}: {}", core_type(*ty)));
        let parameters = bracketed("(", &parameters.collect::<Vec<_>>(), ")", INDENT);
        let result = signature.results.first().map_or("void", |ty| core_type(*ty));
        text += &format!("\nexport function {export}{parameters}: {result} {{\n{}}}\n", indent(&body.text, INDENT));
    }
    text
}

fn core_type(ty: WasmType) -> &'static str {
    match ty {
        WasmType::I32 => "i32",
        WasmType::I64 | WasmType::PointerOrI64 => "i64",
        WasmType::F32 => "f32",
        WasmType::F64 => "f64",
        WasmType::Pointer | WasmType::Length => "usize",
    }
}

/// Every use of a core value converts it to the integer type that it needs, so only floats need a cast here.
fn cast(value: &str, cast: &Bitcast) -> String {
    match cast {
        Bitcast::I32ToF32 | Bitcast::I64ToF32 => format!("reinterpret<f32>(i32({value}))"),
        Bitcast::I64ToF64 => format!("reinterpret<f64>(i64({value}))"),
        Bitcast::F32ToI32 | Bitcast::F32ToI64 => format!("reinterpret<u32>({value})"),
        Bitcast::F64ToI64 => format!("reinterpret<i64>({value})"),
        Bitcast::Sequence(casts) => self::cast(&self::cast(value, &casts[0]), &casts[1]),
        _ => value.into(),
    }
}

/// The statements for one case or one item, and the expressions that they give.
struct Block {
    text: String,
    results: Vec<String>,
}

/// A function's statements. An operand is an expression without side effects.
struct Body<'a> {
    spelling: &'a Spelling,
    sizes: &'a SizeAlign,
    text: String,
    /// The text of the blocks that enclose the current one.
    outer: Vec<String>,
    blocks: Vec<Block>,
    locals: usize,
}

impl Body<'_> {
    fn line(&mut self, line: String) {
        self.text += &(line + "\n");
    }

    fn local(&mut self, keyword: &str, declaration: String) -> String {
        self.locals += 1;
        let name = format!("v{}", self.locals);
        self.line(format!("{keyword} {name}{declaration};"));
        name
    }

    fn constant(&mut self, value: String) -> String {
        self.local("const", format!(" = {value}"))
    }

    /// A block's own variables are named by its depth, so that none hides an outer one.
    fn in_block(&self, name: &str) -> String {
        format!("{name}{}", self.outer.len())
    }

    fn in_inner_block(&self, name: &str) -> String {
        format!("{name}{}", self.outer.len() + 1)
    }

    fn take_blocks(&mut self, count: usize) -> Vec<Block> {
        self.blocks.split_off(self.blocks.len().saturating_sub(count))
    }

    fn switch(&mut self, tag: &str, cases: impl Iterator<Item = String>) {
        let cases =
            cases.enumerate().map(|(index, it)| format!("case {index}: {{\n{}  break;\n}}\n", indent(&it, INDENT)));
        self.line(format!("switch (i32({tag})) {{\n{}}}", indent(&cases.collect::<String>(), INDENT)));
    }

    /// `make` gives a case's value from its position and its payload, which may be empty.
    fn lift_cases(&mut self, tag: &str, ty: Type, count: usize, make: impl Fn(usize, &str) -> String) -> String {
        let value = self.local("let", format!(": {} = {}", self.spelling.unaliased(ty), self.spelling.zero(ty)));
        let blocks = self.take_blocks(count).into_iter().enumerate();
        self.switch(
            tag,
            blocks.map(|(index, it)| format!("{}{value} = {};\n", it.text, make(index, &it.results.concat()))),
        );
        value
    }

    /// `payloads` has an item for each case.
    fn lower_cases(&mut self, tag: &str, payloads: Vec<Option<String>>, types: &[WasmType]) -> Vec<String> {
        let results: Vec<_> = types.iter().map(|ty| self.local("let", format!(": {} = 0", core_type(*ty)))).collect();
        let name = self.in_inner_block("payload");
        let cases = self.take_blocks(payloads.len()).into_iter().zip(payloads).map(|(block, payload)| {
            let sets = results.iter().zip(types).zip(&block.results);
            let sets = sets.map(|((result, ty), value)| format!("{result} = {}({value});\n", core_type(*ty)));
            let payload = payload.map(|payload| format!("const {name} = {payload};\n")).unwrap_or_default();
            payload + &block.text + &sets.collect::<String>()
        });
        self.switch(tag, cases);
        results
    }

    /// Runs the last block for each item of `list`, whose flat form is at `address`.
    fn for_each_item(&mut self, list: &str, address: &str, item: &Type, is_lift: bool) {
        let [index, base, element] = ["index", "base", "item"].map(|name| self.in_inner_block(name));
        let size = self.sizes.size(item).size_wasm32();
        let mut text = format!("const {base} = usize({address}) + usize({index}) * {size};\n");
        for block in self.take_blocks(1) {
            text += &match is_lift {
                true => format!("{}{list}[{index}] = {};\n", block.text, block.results.concat()),
                false => format!("const {element} = {list}[{index}];\n{}", block.text),
            };
        }
        self.line(format!("for (let {index} = 0; {index} < {list}.length; {index}++) {{\n{}}}", indent(&text, INDENT)));
    }

    /// The instructions that only convert, load or store one core value. None for the others.
    fn emit_primitive(&mut self, instruction: &Instruction, operands: &[String]) -> Option<Option<String>> {
        use Instruction::*;
        let convert = |ty: &str| Some(Some(format!("{ty}({})", operands[0])));
        let (ty, offset) = match instruction {
            I32FromChar
            | I32FromU32
            | I32FromS32
            | I32FromU16
            | I32FromS16
            | I32FromU8
            | I32FromS8
            | I32FromBool
            | S32FromI32
            | CharFromI32
            | EnumLower { .. }
            | EnumLift { .. }
            | FlagsLower { .. }
            | FlagsLift { .. } => {
                return convert("i32");
            }
            I64FromU64 | I64FromS64 | S64FromI64 => return convert("i64"),
            CoreF32FromF32 | F32FromCoreF32 => return convert("f32"),
            CoreF64FromF64 | F64FromCoreF64 => return convert("f64"),
            S8FromI32 => return convert("i8"),
            U8FromI32 => return convert("u8"),
            S16FromI32 => return convert("i16"),
            U16FromI32 => return convert("u16"),
            U32FromI32 => return convert("u32"),
            U64FromI64 => return convert("u64"),
            BoolFromI32 => return convert("bool"),
            I32Load8U { offset } | I32Store8 { offset } => ("u8", offset),
            I32Load8S { offset } => ("i8", offset),
            I32Load16U { offset } | I32Store16 { offset } => ("u16", offset),
            I32Load16S { offset } => ("i16", offset),
            I32Load { offset } | I32Store { offset } => ("i32", offset),
            I64Load { offset } | I64Store { offset } => ("i64", offset),
            F32Load { offset } | F32Store { offset } => ("f32", offset),
            F64Load { offset } | F64Store { offset } => ("f64", offset),
            PointerLoad { offset } | LengthLoad { offset } | PointerStore { offset } | LengthStore { offset } => {
                ("usize", offset)
            }
            _ => return None,
        };
        let offset = offset.size_wasm32();
        if let [value, address] = operands {
            self.line(format!("store<{ty}>({address}, {ty}({value}), {offset});"));
            return Some(None);
        }
        Some(Some(format!("load<{ty}>({}, {offset})", operands[0])))
    }
}

impl Bindgen for Body<'_> {
    type Operand = String;

    fn emit(&mut self, _: &Resolve, instruction: &Instruction, operands: &mut Vec<String>, results: &mut Vec<String>) {
        use Instruction::*;
        if let Some(result) = self.emit_primitive(instruction, operands) {
            return results.extend(result);
        }
        let spelling = self.spelling;
        let (first, all) = (operands.first().cloned().unwrap_or_default(), operands.join(", "));
        let span = || format!("usize({first}), i32({})", operands[1]);
        match *instruction {
            GetArg { nth } => results.push(format!("arg{nth}")),
            I32Const { val } => results.push(val.to_string()),
            ConstZero { tys } => results.extend(tys.iter().map(|_| "0".into())),
            Bitcasts { casts } => results.extend(operands.iter().zip(casts).map(|(value, it)| cast(value, it))),
            Flush { .. } => results.append(operands),
            IterElem { .. } => results.push(self.in_block("item")),
            IterBasePointer => results.push(self.in_block("base")),
            VariantPayloadName => results.push(self.in_block("payload")),

            StringLift => results.push(self.constant(format!("transfer.liftString({})", span()))),
            StringLower { .. } => {
                let bytes = self.constant(format!("String.UTF8.byteLength({first})"));
                results.extend([self.constant(format!("transfer.lowerString({first}, {bytes})")), bytes]);
            }
            ListCanonLift { element, .. } => {
                results.push(self.constant(format!(
                    "transfer.liftNumbers<{}>({})",
                    spelling.unaliased(*element),
                    span()
                )));
            }
            ListCanonLower { .. } => {
                results.extend([self.constant(format!("transfer.lowerNumbers({first})")), format!("{first}.length")]);
            }
            ListLift { element, ty } => {
                let list = self.constant(format!("new {}(i32({}))", spelling.unaliased(Type::Id(ty)), operands[1]));
                self.for_each_item(&list, &first, element, true);
                results.push(list);
            }
            ListLower { element, .. } => {
                let size = self.sizes.size(element).size_wasm32();
                let address = self.constant(format!("transfer.reserve(u64({first}.length) * {size})"));
                self.for_each_item(&first, &address, element, false);
                results.extend([address, format!("{first}.length")]);
            }

            RecordLift { ty, .. } | TupleLift { ty, .. } => {
                results.push(self.constant(format!("new {}({all})", spelling.unaliased(Type::Id(ty)))));
            }
            RecordLower { ty, .. } => {
                results.extend(spelling.members(Type::Id(ty)).iter().map(|field| format!("{first}.{field}")));
            }
            TupleLower { tuple, .. } => results.extend((0..tuple.types.len()).map(|it| format!("{first}.item{it}"))),
            VariantLift { ty, .. } => {
                let (name, makers) = (spelling.unaliased(Type::Id(ty)), spelling.members(Type::Id(ty)));
                let make = |case: usize, payload: &str| format!("{name}.{}({payload})", makers[case]);
                results.push(self.lift_cases(&first, Type::Id(ty), makers.len(), make));
            }
            VariantLower { variant, ty, results: types, .. } => {
                let cases = variant.cases.iter().zip(spelling.constants(Type::Id(ty)));
                let payloads = cases.map(|(case, name)| case.ty.map(|_| format!("{first}.as{name}")));
                results.extend(self.lower_cases(&format!("{first}.tag"), payloads.collect(), types));
            }
            OptionLift { payload, ty } => {
                let make = |case, value: &str| if case == 0 { "null".into() } else { spelling.some(*payload, value) };
                results.push(self.lift_cases(&first, Type::Id(ty), 2, make));
            }
            OptionLower { payload, results: types, .. } => {
                let value = format!("{first}!{}", if spelling.is_object(*payload) { "" } else { ".value" });
                results.extend(self.lower_cases(
                    &format!("changetype<usize>({first}) != 0"),
                    vec![None, Some(value)],
                    types,
                ));
            }

            CallInterface { func, .. } if func.result.is_none() => {
                self.line(format!("bot = registered({all});\ntransfer.release();"))
            }
            CallInterface { .. } => {
                results.push(self.constant(format!("bot!.observe({all})")));
                self.line("transfer.release();".into());
            }
            Return { amt: 0, .. } | GuestDeallocate { .. } => {}
            Return { .. } => self.line(format!("transfer.release();\nreturn {first};")),
            _ => unreachable!("GameWit admits no type that needs {instruction:?}"),
        }
    }

    fn return_pointer(&mut self, size: ArchitectureSize, align: Alignment) -> String {
        self.constant(format!("memory.data({}, {})", size.size_wasm32(), align.align_wasm32()))
    }

    fn push_block(&mut self) {
        self.outer.push(std::mem::take(&mut self.text));
    }

    fn finish_block(&mut self, operands: &mut Vec<String>) {
        let text = std::mem::replace(&mut self.text, self.outer.pop().unwrap_or_default());
        self.blocks.push(Block { text, results: std::mem::take(operands) });
    }

    fn sizes(&self) -> &SizeAlign {
        self.sizes
    }

    fn is_list_canonical(&self, _: &Resolve, element: &Type) -> bool {
        !matches!(self.spelling.types.unaliased(*element), Type::Id(_) | Type::String)
    }
}
