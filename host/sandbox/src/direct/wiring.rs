//! How a component's core modules are joined. wasmtime's own translator reads that, so the two paths cannot disagree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wasm_encoder::{ComponentExportKind, ComponentExportSection, ComponentSection};
use wasmparser::{Parser, Payload, Validator};
use wasmtime::component::__internal::wasmtime_environ::{
    EntityIndex, FuncIndex, Initializer, ModuleTranslation, PrimaryMap, ScopeVec, StaticModuleIndex, TableIndex,
    Tunables,
    component::{
        ComponentTranslation, ComponentTypesBuilder, CoreDef, CoreExport, Export, ExportIndex, ExportItem,
        GlobalInitializer, InstantiateModule, LoweredIndex, StringEncoding, Trampoline, Translator, TypeFuncIndex,
    },
};

use super::inert::Inert;
use crate::admission::ENGINE_FEATURES;

/// `E` stands for an export of a core module.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Wiring<E = String> {
    /// One for each core instance.
    pub(super) steps: Vec<Step<E>>,
    pub(super) memory: Option<Item<E>>,
    pub(super) realloc: Option<Item<E>>,
    pub(super) lifts: Vec<Lift<E>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Step<E> {
    Instantiate {
        module: u32,
        imports: Vec<Item<E>>,
    },
    /// This and the next stand for a module that is [`Inert`].
    Variable(i32),
    Fill {
        table: Item<E>,
        functions: Vec<Item<E>>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Item<E> {
    /// Of the instance that the step with this index made.
    Export(usize, E),
    /// What the step with this index made.
    Variable(usize),
    /// A function of `bout:games/host`.
    Host(String),
}

/// An exported function.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lift<E> {
    pub interface: Option<String>,
    pub name: String,
    pub core: Item<E>,
    pub post_return: Option<Item<E>>,
    pub ty: TypeFuncIndex,
}

/// A game needs at most six. More would only be an invitation to make the host search.
const MAX_EXPORTS: usize = 256;

pub(super) fn module_export(module: u32) -> String {
    format!("bout-meter-module{module}")
}

impl Wiring {
    /// Gives an admitted component that also exports its core modules, and its wiring.
    ///
    /// None unless it imports only from `bout:games/host`, and passes all values through one memory and one allocator,
    /// with text as UTF-8.
    pub fn read(admitted: &[u8]) -> Option<(Vec<u8>, Self)> {
        let wasm = exporting_modules(admitted)?;
        let (tunables, scope) = (Tunables::default_host(), ScopeVec::new());
        let mut validator = Validator::new_with_features(ENGINE_FEATURES);
        let mut types = ComponentTypesBuilder::new(&validator);
        let translator = Translator::new(&tunables, &mut validator, &mut types, &scope);
        let (translation, modules) = translator.translate(&wasm).ok()?;
        let wiring = Reader::new(&translation, &modules).read()?;
        drop(modules);
        Some((wasm, wiring))
    }

    /// `find` is given the index of a step and the name of its export.
    pub(super) fn resolve<E>(&self, find: impl Fn(usize, &str) -> Option<E>) -> Option<Wiring<E>> {
        let item = |item: &Item<String>| match item {
            Item::Export(instance, name) => Some(Item::Export(*instance, find(*instance, name)?)),
            Item::Variable(step) => Some(Item::Variable(*step)),
            Item::Host(name) => Some(Item::Host(name.clone())),
        };
        let optional = |found: &Option<_>| found.as_ref().map_or(Some(None), |found| item(found).map(Some));
        let items = |items: &[_]| items.iter().map(item).collect::<Option<_>>();
        let step = |step: &Step<String>| match step {
            Step::Instantiate { module, imports } => {
                Some(Step::Instantiate { module: *module, imports: items(imports)? })
            }
            Step::Variable(value) => Some(Step::Variable(*value)),
            Step::Fill { table, functions } => Some(Step::Fill { table: item(table)?, functions: items(functions)? }),
        };
        let lift = |Lift { interface, name, core, post_return, ty }: &Lift<String>| {
            let (interface, name) = (interface.clone(), name.clone());
            Some(Lift { interface, name, core: item(core)?, post_return: optional(post_return)?, ty: *ty })
        };
        Some(Wiring {
            steps: self.steps.iter().map(step).collect::<Option<_>>()?,
            memory: optional(&self.memory)?,
            realloc: optional(&self.realloc)?,
            lifts: self.lifts.iter().map(lift).collect::<Option<_>>()?,
        })
    }
}

/// Admission allows modules only at the top level, so their order is their index.
fn exporting_modules(admitted: &[u8]) -> Option<Vec<u8>> {
    let mut exports = ComponentExportSection::new();
    for payload in Parser::new(0).parse_all(admitted) {
        if let Payload::ModuleSection { .. } = payload.ok()? {
            let module = exports.len();
            exports.export(&*module_export(module), ComponentExportKind::Module, module, None);
        }
    }
    let mut wasm = admitted.to_vec();
    exports.append_to_component(&mut wasm);
    Some(wasm)
}

struct Reader<'a> {
    translation: &'a ComponentTranslation,
    modules: &'a PrimaryMap<StaticModuleIndex, ModuleTranslation<'a>>,
    /// For each module, a name of everything that it exports.
    names: Vec<BTreeMap<EntityIndex, &'a str>>,
    lowered: BTreeMap<LoweredIndex, &'a str>,
    post_returns: Vec<Item<String>>,
    wiring: Wiring,
}

impl<'a> Reader<'a> {
    fn new(
        translation: &'a ComponentTranslation,
        modules: &'a PrimaryMap<StaticModuleIndex, ModuleTranslation<'a>>,
    ) -> Self {
        let names = modules.values().map(|ModuleTranslation { module, .. }| {
            module.exports.iter().map(|(&name, &index)| (index, &module.strings[name])).collect()
        });
        let (lowered, post_returns, wiring) = Default::default();
        Self { translation, modules, names: names.collect(), lowered, post_returns, wiring }
    }

    fn read(mut self) -> Option<Wiring> {
        let component = &self.translation.component;
        let is_plain = component.num_runtime_memories <= 1
            && component.num_runtime_reallocs <= 1
            && component.export_items.len() <= MAX_EXPORTS
            && component.options.values().all(|options| options.string_encoding == StringEncoding::Utf8);
        is_plain.then_some(())?;
        component.initializers.iter().try_for_each(|initializer| self.initializer(initializer))?;
        component.exports.raw_iter().try_for_each(|(name, (index, _))| self.export(None, name, *index))?;
        Some(self.wiring)
    }

    fn initializer(&mut self, initializer: &GlobalInitializer) -> Option<()> {
        let component = &self.translation.component;
        match initializer {
            GlobalInitializer::InstantiateModule(InstantiateModule::Static(module, imports), _) => {
                let imports = imports.iter().map(|import| self.item(import)).collect::<Option<_>>()?;
                let step = self.step(*module, imports)?;
                self.wiring.steps.push(step);
            }
            GlobalInitializer::LowerImport { index, import } => {
                let (interface, path) = &component.imports[*import];
                let [name] = &path[..] else { return None };
                component.import_types[*interface].0.starts_with("bout:games/host@").then_some(())?;
                self.lowered.insert(*index, name);
            }
            GlobalInitializer::ExtractMemory(memory) => {
                self.wiring.memory = Some(self.item(&memory.export.clone().into())?);
            }
            GlobalInitializer::ExtractRealloc(realloc) => self.wiring.realloc = Some(self.item(&realloc.def)?),
            GlobalInitializer::ExtractPostReturn(function) => self.post_returns.push(self.item(&function.def)?),
            _ => return None,
        }
        Some(())
    }

    fn step(&self, module: StaticModuleIndex, imports: Vec<Item<String>>) -> Option<Step<String>> {
        let translation = &self.modules[module];
        Some(match Inert::read(translation.wasm) {
            None => Step::Instantiate { module: module.as_u32(), imports },
            Some(Inert::Variable(value)) => Step::Variable(value),
            Some(Inert::Fill(functions)) => {
                let indices = translation.module.initializers.iter().map(|Initializer::Import { index, .. }| *index);
                let imports: BTreeMap<_, _> = indices.zip(imports).collect();
                let function = |&index| imports.get(&FuncIndex::from_u32(index).into()).cloned();
                let table = imports.get(&TableIndex::from_u32(0).into())?.clone();
                Step::Fill { table, functions: functions.iter().map(function).collect::<Option<_>>()? }
            }
        })
    }

    fn export(&mut self, interface: Option<&str>, name: &str, index: ExportIndex) -> Option<()> {
        let component = &self.translation.component;
        match &component.export_items[index] {
            Export::LiftedFunction { ty, func, options } => {
                // wasmtime treats a host function that is lifted as it is in a way of its own.
                let core = self.item(func).filter(|core| matches!(core, Item::Export(..)))?;
                let post_return = component.options[*options].post_return;
                let post_return = post_return.map(|index| self.post_returns[index.as_u32() as usize].clone());
                let interface = interface.map(String::from);
                self.wiring.lifts.push(Lift { interface, name: name.into(), core, post_return, ty: *ty });
            }
            Export::Instance { exports, .. } if interface.is_none() => {
                exports.raw_iter().try_for_each(|(function, (index, _))| self.export(Some(name), function, *index))?;
            }
            _ => {}
        }
        Some(())
    }

    fn item(&self, definition: &CoreDef) -> Option<Item<String>> {
        match definition {
            CoreDef::Export(CoreExport { instance, item: ExportItem::Index(index) }) => {
                let step = instance.as_u32() as usize;
                match self.wiring.steps.get(step)? {
                    Step::Instantiate { module, .. } => {
                        Some(Item::Export(step, (*self.names[*module as usize].get(index)?).into()))
                    }
                    Step::Variable(_) => Some(Item::Variable(step)),
                    Step::Fill { .. } => None,
                }
            }
            CoreDef::Trampoline(trampoline) => match &self.translation.trampolines[*trampoline] {
                Trampoline::LowerImport { index, .. } => Some(Item::Host((*self.lowered.get(index)?).into())),
                _ => None,
            },
            _ => None,
        }
    }
}
