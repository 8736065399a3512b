//! Makes two changes to a valid component, so that it behaves alike on every machine.
//!
//! **A stack counter.** wasmtime limits the stack in native bytes, which differ between back ends. So one global,
//! shared by all modules, holds the stack that is left, and each function takes its weight from it while it runs. A
//! very large frame also pays fuel, since setting it up takes time that no instruction accounts for.
//!
//! **Start functions become exports.** wasmtime charges for loading data only where it can't map it. With no guest code
//! left in instantiation, the host instantiates for free and then calls the start functions, in order, on the meter.

use std::convert::Infallible;

use wasm_encoder::{
    Alias, BlockType, CanonicalFunctionSection, CodeSection, Component, ComponentAliasSection, ComponentExportKind,
    ComponentExportSection, ComponentTypeSection, ComponentValType, ConstExpr, CustomSection, ExportKind,
    ExportSection, Function, GlobalSection, GlobalType, HeapType, ImportSection, InstanceSection, Module, ModuleArg,
    ModuleSection, RawSection, SectionId, TypeSection, ValType,
    reencode::{self, Reencode, ReencodeComponent, component_utils, utils},
};
use wasmparser::{CustomSectionReader, FunctionBody, Instance, Operator, Parser};

use super::{Refusal, scan::Scan, scan_module::ModuleScan};
use crate::prices;

type Result<T = ()> = std::result::Result<T, reencode::Error>;

/// The counter is the first core module, the first core instance and every module's first global.
const COUNTER: u32 = 0;
const COUNTER_MODULE: &str = "bout:meter";
const COUNTER_NAME: &str = "stack-left";
const COUNTER_TYPE: GlobalType = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
const CORE_START: &str = "bout:meter#start";

/// Bytes. A whole stack of shorter functions runs for less than a default allowance.
const LONG_BODY: usize = 256;

/// The name under which a rewritten component exports a start function.
pub(crate) fn start_export(number: u32) -> String {
    format!("bout-meter-start{number}")
}

pub(super) fn component(bytes: &[u8], scan: &Scan) -> std::result::Result<Vec<u8>, Refusal> {
    let mut component = Component::new();
    add_counter(&mut component);
    ComponentRewriter { modules: scan.modules.iter() }
        .parse_component(&mut component, Parser::new(0), bytes)
        .map_err(|error| Refusal(format!("it can't be metered ({error}); build it with `bout build`")))?;
    export_starts(&mut component, scan);
    Ok(component.finish())
}

fn add_counter(component: &mut Component) {
    let mut module = Module::new();
    module.section(GlobalSection::new().global(COUNTER_TYPE, &ConstExpr::i32_const(prices::STACK as i32)));
    module.section(ExportSection::new().export(COUNTER_NAME, ExportKind::Global, 0));
    component.section(&ModuleSection(&module));
    component.section(InstanceSection::new().instantiate::<_, &str>(COUNTER, []));
}

fn export_starts(component: &mut Component, scan: &Scan) {
    let mut types = ComponentTypeSection::new();
    types.function().params::<_, ComponentValType>([]).result(None);
    let mut aliases = ComponentAliasSection::new();
    let mut lifts = CanonicalFunctionSection::new();
    let mut exports = ComponentExportSection::new();
    for (number, instance) in (0..).zip(&scan.started_instances) {
        aliases.alias(Alias::CoreInstanceExport { instance: instance + 1, kind: ExportKind::Func, name: CORE_START });
        lifts.lift(scan.core_functions + number, scan.types, []);
        exports.export(start_export(number).as_str(), ComponentExportKind::Func, scan.functions + number, None);
    }
    component.section(&types).section(&aliases).section(&lifts).section(&exports);
}

struct ComponentRewriter<'a> {
    modules: std::slice::Iter<'a, ModuleScan>,
}

impl Reencode for ComponentRewriter<'_> {
    type Error = Infallible;
}

impl ReencodeComponent for ComponentRewriter<'_> {
    fn module_index(&mut self, module: u32) -> u32 {
        module + 1
    }

    fn instance_index(&mut self, instance: u32) -> u32 {
        instance + 1
    }

    fn parse_instance(&mut self, instances: &mut InstanceSection, instance: Instance<'_>) -> Result {
        let Instance::Instantiate { module_index, args } = instance else {
            return component_utils::parse_instance(self, instances, instance);
        };
        let mut args: Vec<_> = args.iter().map(|arg| (arg.name, ModuleArg::Instance(arg.index + 1))).collect();
        args.push((COUNTER_MODULE, ModuleArg::Instance(COUNTER)));
        instances.instantiate(module_index + 1, args);
        Ok(())
    }

    fn parse_component_submodule(&mut self, component: &mut Component, parser: Parser, bytes: &[u8]) -> Result {
        let scan = self.modules.next().expect("the scan saw every module");
        let mut module = Module::new();
        ModuleRewriter::new(scan).parse_core_module(&mut module, parser, bytes)?;
        component.section(&ModuleSection(&without_start(module.as_slice())?));
        Ok(())
    }

    /// The scan found no code in it, and nothing that our indices shift.
    fn parse_component_subcomponent(&mut self, component: &mut Component, _: Parser, bytes: &[u8], _: &[u8]) -> Result {
        component.section(&RawSection { id: wasm_encoder::ComponentSectionId::Component.into(), data: bytes });
        Ok(())
    }

    fn parse_component_custom_section(&mut self, _: &mut Component, _: CustomSectionReader<'_>) -> Result {
        Ok(())
    }
}

fn without_start(bytes: &[u8]) -> Result<Module> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(bytes) {
        if let Some((id, range)) = payload?.as_section().filter(|(id, _)| *id != u8::from(SectionId::Start)) {
            module.section(&RawSection { id, data: &bytes[range] });
        }
    }
    Ok(module)
}

struct ModuleRewriter<'a> {
    scan: &'a ModuleScan,
    bodies: usize,
    imported_counter: bool,
    exported_start: bool,
}

impl<'a> ModuleRewriter<'a> {
    fn new(scan: &'a ModuleScan) -> Self {
        Self { scan, bodies: 0, imported_counter: false, exported_start: false }
    }

    fn import_counter(&mut self, imports: &mut ImportSection) {
        imports.import(COUNTER_MODULE, COUNTER_NAME, COUNTER_TYPE);
        self.imported_counter = true;
    }

    fn export_start(&mut self, exports: &mut ExportSection) {
        if let Some(start) = self.scan.start {
            exports.export(CORE_START, ExportKind::Func, start);
        }
        self.exported_start = true;
    }

    /// The type of a block that gives what a function of this type returns.
    fn block_type(&mut self, type_index: u32) -> Result<BlockType> {
        let results = &self.scan.results;
        Ok(match results[type_index as usize][..] {
            [] => BlockType::Empty,
            [only] => BlockType::Result(self.val_type(only)?),
            _ => BlockType::FunctionType(results.len() as u32 + type_index),
        })
    }
}

impl Reencode for ModuleRewriter<'_> {
    type Error = Infallible;

    fn global_index(&mut self, global: u32) -> Result<u32> {
        Ok(global + 1)
    }

    /// A block with several results needs a type, so where any function has them each type gets a twin without parameters.
    fn parse_type_section(&mut self, types: &mut TypeSection, section: wasmparser::TypeSectionReader<'_>) -> Result {
        utils::parse_type_section(self, types, section)?;
        if self.scan.results.iter().any(|results| results.len() > 1) {
            for results in &self.scan.results {
                types.ty().function([], self.val_types(results.clone())?);
            }
        }
        Ok(())
    }

    fn parse_import_section(&mut self, to: &mut ImportSection, from: wasmparser::ImportSectionReader<'_>) -> Result {
        self.import_counter(to);
        utils::parse_import_section(self, to, from)
    }

    fn parse_export_section(&mut self, to: &mut ExportSection, from: wasmparser::ExportSectionReader<'_>) -> Result {
        self.export_start(to);
        utils::parse_export_section(self, to, from)
    }

    /// Adds the import and export sections to a module that has none.
    fn intersperse_section_hook(
        &mut self,
        module: &mut Module,
        _: Option<SectionId>,
        next: Option<SectionId>,
    ) -> Result {
        if !self.imported_counter && !matches!(next, Some(SectionId::Type | SectionId::Import)) {
            let mut imports = ImportSection::new();
            self.import_counter(&mut imports);
            module.section(&imports);
        }
        if !self.exported_start && next == Some(SectionId::Start) {
            let mut exports = ExportSection::new();
            self.export_start(&mut exports);
            module.section(&exports);
        }
        Ok(())
    }

    /// Only names are kept, for backtraces. Function indices do not move, so the section is copied as it is.
    fn parse_custom_section(&mut self, module: &mut Module, section: CustomSectionReader<'_>) -> Result {
        if section.name() == "name" {
            module.section(&CustomSection { name: section.name().into(), data: section.data().into() });
        }
        Ok(())
    }

    fn parse_function_body(&mut self, code: &mut CodeSection, body: FunctionBody<'_>) -> Result {
        let frame = self.scan.frames[self.bodies];
        self.bodies += 1;
        let mut function = self.new_function_with_parsed_locals(&body)?;
        charge(&mut function, frame.price);
        let Some(weight) = frame.weight.map(|weight| weight as i32) else {
            for operator in body.get_operators_reader()? {
                function.instruction(&self.instruction(operator?)?);
            }
            code.function(&function);
            return Ok(());
        };
        let long = body.as_bytes().len() > LONG_BODY;
        take(&mut function, weight);
        // A branch out of the body now ends this block, and so passes the giving back below.
        function.instructions().block(self.block_type(frame.type_index)?);
        for operator in body.get_operators_reader()? {
            let operator = operator?;
            if matches!(operator, Operator::Return | Operator::ReturnCall { .. } | Operator::ReturnCallIndirect { .. })
            {
                leave(&mut function, weight, long);
            }
            function.instruction(&self.instruction(operator)?);
        }
        leave(&mut function, weight, long);
        function.instructions().end();
        code.function(&function);
        Ok(())
    }
}

/// Each constant costs 1, and makes no code.
fn charge(function: &mut Function, fuel: u32) {
    for _ in 0..fuel {
        function.instructions().i32_const(0).drop();
    }
}

fn take(function: &mut Function, weight: i32) {
    let mut code = function.instructions();
    code.global_get(COUNTER).i32_const(weight).i32_sub().global_set(COUNTER);
    code.global_get(COUNTER).i32_const(0).i32_lt_s();
    code.if_(BlockType::Empty).ref_null(HeapType::FUNC).ref_as_non_null().unreachable().end();
}

/// Gives the weight back. wasmtime checks fuel only at entries and loops, so the returns from a deep recursion could
/// run any amount of code unchecked. An empty loop is a check that costs nothing.
fn leave(function: &mut Function, weight: i32, check_fuel: bool) {
    if check_fuel {
        function.instructions().loop_(BlockType::Empty).end();
    }
    function.instructions().global_get(COUNTER).i32_const(weight).i32_add().global_set(COUNTER);
}
