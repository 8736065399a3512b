//! How a component's core modules are joined. wasmtime's own translator reads that, so the two paths cannot disagree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wasm_encoder::{ComponentExportKind, ComponentExportSection, ComponentSection};
use wasmparser::{Parser, Payload, Validator};
use wasmtime::component::__internal::wasmtime_environ::{
    EntityIndex, ModuleTranslation, PrimaryMap, ScopeVec, StaticModuleIndex, Tunables,
    component::{
        ComponentTranslation, ComponentTypesBuilder, CoreDef, CoreExport, Export, ExportIndex, ExportItem,
        GlobalInitializer, InstantiateModule, LoweredIndex, StringEncoding, Trampoline, Translator, TypeFuncIndex,
    },
};

use crate::admission::ENGINE_FEATURES;

/// `E` stands for an export of a core module.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Wiring<E = String> {
    /// For each core instance, its module and what that imports.
    pub(super) instances: Vec<(u32, Vec<Item<E>>)>,
    pub(super) memory: Option<Item<E>>,
    pub(super) realloc: Option<Item<E>>,
    pub(super) lifts: Vec<Lift<E>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Item<E> {
    /// Of the core instance with this index.
    Export(usize, E),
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

    /// `find` is given the index of an instance and the name of its export.
    pub(super) fn resolve<E>(&self, find: impl Fn(usize, &str) -> Option<E>) -> Option<Wiring<E>> {
        let item = |item: &Item<String>| match item {
            Item::Export(instance, name) => Some(Item::Export(*instance, find(*instance, name)?)),
            Item::Host(name) => Some(Item::Host(name.clone())),
        };
        let optional = |found: &Option<_>| found.as_ref().map_or(Some(None), |found| item(found).map(Some));
        let instance =
            |(module, imports): &(u32, Vec<_>)| Some((*module, imports.iter().map(item).collect::<Option<_>>()?));
        let lift = |Lift { interface, name, core, post_return, ty }: &Lift<String>| {
            let (interface, name) = (interface.clone(), name.clone());
            Some(Lift { interface, name, core: item(core)?, post_return: optional(post_return)?, ty: *ty })
        };
        Some(Wiring {
            instances: self.instances.iter().map(instance).collect::<Option<_>>()?,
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
    /// For each module, a name of everything that it exports.
    names: Vec<BTreeMap<EntityIndex, &'a str>>,
    lowered: BTreeMap<LoweredIndex, &'a str>,
    post_returns: Vec<Item<String>>,
    wiring: Wiring,
}

impl<'a> Reader<'a> {
    fn new(
        translation: &'a ComponentTranslation,
        modules: &'a PrimaryMap<StaticModuleIndex, ModuleTranslation<'_>>,
    ) -> Self {
        let names = modules.values().map(|ModuleTranslation { module, .. }| {
            module.exports.iter().map(|(&name, &index)| (index, &module.strings[name])).collect()
        });
        let (lowered, post_returns, wiring) = Default::default();
        Self { translation, names: names.collect(), lowered, post_returns, wiring }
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
                self.wiring.instances.push((module.as_u32(), imports));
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
                let instance = instance.as_u32() as usize;
                let (module, _) = self.wiring.instances.get(instance)?;
                Some(Item::Export(instance, (*self.names[*module as usize].get(index)?).into()))
            }
            CoreDef::Trampoline(trampoline) => match &self.translation.trampolines[*trampoline] {
                Trampoline::LowerImport { index, .. } => Some(Item::Host((*self.lowered.get(index)?).into())),
                _ => None,
            },
            _ => None,
        }
    }
}
