//! One pass over a component that validates it, holds it to the caps and notes what the rewriter needs.

use bout_values::REFEREE_INTERFACE;
use wasmparser::{
    BinaryReaderError, CanonicalFunction, ComponentAlias, ComponentExternalKind, ComponentOuterAliasKind,
    ComponentTypeRef, Instance, Parser, Payload, ValidPayload, Validator,
};

use super::{
    Facts, Origin, Refusal, caps, features, interfaces,
    scan_module::{Footprint, ModuleScan},
};

#[derive(Default)]
pub(super) struct Scan {
    pub facts: Facts,
    pub modules: Vec<ModuleScan>,
    /// The core instances that have a start function, in the order in which they are made.
    pub started_instances: Vec<u32>,
    /// The sizes of the index spaces that the rewriter appends to.
    pub core_functions: u32,
    pub types: u32,
    pub functions: u32,
}

pub(super) enum Problem {
    Invalid(BinaryReaderError),
    Refused(Refusal),
}

impl From<BinaryReaderError> for Problem {
    fn from(error: BinaryReaderError) -> Self {
        Self::Invalid(error)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub(super) fn component(bytes: &[u8], origin: Origin) -> Result<Scan, Refusal> {
    Scanner::default().run(bytes, origin).map_err(|problem| match problem {
        Problem::Invalid(error) => features::explain(bytes, &error),
        Problem::Refused(refusal) => refusal,
    })
}

#[derive(Default)]
struct Scanner<'a> {
    scan: Scan,
    exports: Vec<&'a str>,
    /// The first import that bout does not provide. A referee has one, for the types of its game.
    unknown_import: Option<Refusal>,
    /// For each component instance and function, whether it comes straight from the host.
    hosts_instances: Vec<bool>,
    hosts_functions: Vec<bool>,
    canonical_functions: u64,
    core_instances: u32,
    instantiated: Footprint,
}

enum Inside {
    Bot,
    Module,
    /// wit-component adds one to give an exported interface its types. It holds no code.
    NestedComponent,
}

impl<'a> Scanner<'a> {
    fn run(mut self, bytes: &'a [u8], origin: Origin) -> Result<Scan, Problem> {
        let mut validator = Validator::new_with_features(features::BOT_FEATURES);
        let mut parser = Parser::new(0);
        parser.set_features(features::BOT_FEATURES);
        let mut inside = Inside::Bot;
        for payload in parser.parse_all(bytes) {
            let payload = payload?;
            match (&inside, validator.payload(&payload)?) {
                (Inside::Bot, ValidPayload::End(types)) => {
                    let types = types.as_ref();
                    self.scan.core_functions = types.function_count();
                    self.scan.types = types.component_type_count();
                    self.scan.functions = types.component_function_count();
                }
                (Inside::Bot, _) => inside = self.section(payload, origin)?,
                (_, ValidPayload::End(_)) => inside = Inside::Bot,
                (Inside::Module, ValidPayload::Func(function, body)) => self.module().function(function, &body)?,
                (Inside::Module, _) => self.module().section(payload)?,
                (Inside::NestedComponent, _) => nested_section(&payload)?,
            }
        }
        // The linker still refuses a referee that imports a function from there.
        if let Some(refusal) = self.unknown_import.filter(|_| !self.exports.contains(&REFEREE_INTERFACE)) {
            return Err(refusal.into());
        }
        let total = |count: fn(&ModuleScan) -> u64| self.scan.modules.iter().map(count).sum::<u64>();
        caps::CODE_BYTES.check(total(|module| module.code_bytes))?;
        caps::ALL_STEPS.check(total(|module| module.steps))?;
        caps::ALL_LOCALS.check(total(|module| module.locals))?;
        caps::FUNCTIONS.check(total(|module| module.frames.len() as u64))?;
        caps::FUNCTION_TYPES.check(total(|module| module.results.len() as u64))?;
        self.scan.facts = Facts {
            games: interfaces::games(&self.exports, origin)?,
            initial_memory: self.instantiated.memory_bytes,
            start_functions: self.scan.started_instances.len() as u32,
        };
        Ok(self.scan)
    }

    fn module(&mut self) -> &mut ModuleScan {
        self.scan.modules.last_mut().expect("a module's section comes before its contents")
    }

    /// Indices can be trusted here, since the validator has seen the section.
    fn section(&mut self, payload: Payload<'a>, origin: Origin) -> Result<Inside, Problem> {
        match payload {
            Payload::ModuleSection { .. } => {
                self.scan.modules.push(ModuleScan::default());
                caps::MODULES.check(self.scan.modules.len())?;
                return Ok(Inside::Module);
            }
            Payload::ComponentSection { .. } => return Ok(Inside::NestedComponent),
            Payload::ComponentImportSection(imports) => {
                for import in imports {
                    let import = import?;
                    let provided = interfaces::check_import(import.name.name, origin);
                    if !matches!(import.ty, ComponentTypeRef::Instance(_)) {
                        provided?;
                        return Err(unsupported("imports something that is not an interface"));
                    }
                    self.hosts_instances.push(true);
                    self.unknown_import = self.unknown_import.take().or(provided.err());
                }
            }
            Payload::ComponentExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.exports.push(export.name.name);
                    self.define(export.kind, false)?;
                }
            }
            Payload::ComponentAliasSection(aliases) => {
                for alias in aliases {
                    match alias? {
                        ComponentAlias::InstanceExport { kind, instance_index, .. } => {
                            self.define(kind, self.hosts_instances[instance_index as usize])?;
                        }
                        ComponentAlias::Outer { kind: ComponentOuterAliasKind::CoreModule, .. } => {
                            return Err(composed());
                        }
                        _ => {}
                    }
                }
            }
            Payload::ComponentInstanceSection(instances) => {
                (0..instances.count()).try_for_each(|_| self.define(ComponentExternalKind::Instance, false))?;
            }
            Payload::ComponentCanonicalSection(functions) => {
                functions.into_iter().try_for_each(|function| self.canonical(&function?))?;
            }
            Payload::InstanceSection(instances) => {
                instances.into_iter().try_for_each(|instance| self.core_instance(&instance?))?;
            }
            _ => {}
        }
        Ok(Inside::Bot)
    }

    fn define(&mut self, kind: ComponentExternalKind, from_host: bool) -> Result<(), Problem> {
        match kind {
            ComponentExternalKind::Func => self.hosts_functions.push(from_host),
            ComponentExternalKind::Instance => self.hosts_instances.push(from_host),
            ComponentExternalKind::Type => {}
            _ => return Err(composed()),
        }
        Ok(caps::COMPONENT_INSTANCES.check(self.hosts_instances.len())?)
    }

    fn canonical(&mut self, function: &CanonicalFunction) -> Result<(), Problem> {
        self.canonical_functions += 1;
        caps::COMPONENT_FUNCTIONS.check(self.canonical_functions)?;
        match *function {
            CanonicalFunction::Lift { .. } => self.define(ComponentExternalKind::Func, false),
            CanonicalFunction::Lower { func_index, .. } if self.hosts_functions[func_index as usize] => Ok(()),
            // Lowering the bot's own function runs wasmtime's adapters, which copy for no fuel.
            CanonicalFunction::Lower { .. } => Err(composed()),
            CanonicalFunction::ResourceDrop { .. } => Ok(()),
            _ => Err(unsupported("defines resources of its own")),
        }
    }

    fn core_instance(&mut self, instance: &Instance<'_>) -> Result<(), Problem> {
        if let Instance::Instantiate { module_index, .. } = *instance {
            let module = &self.scan.modules[module_index as usize];
            self.instantiated.add(&module.footprint)?;
            if module.start.is_some() {
                self.scan.started_instances.push(self.core_instances);
            }
        }
        self.core_instances += 1;
        Ok(())
    }
}

fn nested_section(payload: &Payload<'_>) -> Result<(), Problem> {
    match payload {
        Payload::Version { .. }
        | Payload::CustomSection(_)
        | Payload::ComponentTypeSection(_)
        | Payload::ComponentImportSection(_)
        | Payload::ComponentExportSection(_) => Ok(()),
        Payload::ComponentAliasSection(aliases) => aliases.clone().into_iter().try_for_each(|alias| match alias? {
            ComponentAlias::Outer { kind: ComponentOuterAliasKind::CoreModule, .. } => Err(composed()),
            _ => Ok(()),
        }),
        _ => Err(composed()),
    }
}

fn composed() -> Problem {
    let message = "it is composed of several components, and calls between them can't be metered; \
                   link the parts into one component instead";
    Refusal(message.into()).into()
}

fn unsupported(what: &str) -> Problem {
    Refusal(format!("it {what}, which bout's WIT does not use; build it against that WIT alone")).into()
}
