//! Makes each call of a bot's `observe` or a referee's `advance` cheaper, and changes nothing else: it adds no code, and
//! so no fuel and no frame.
//!
//! wasmtime looks a lifted function up again for every call, which takes a sixth of an empty one. An imported function
//! needs no look-up. So the function is passed through a module that only imports it and exports it again.

use std::convert::Infallible;

use wasm_encoder::{
    Alias, Component, ComponentAliasSection, EntityType, ExportKind, ExportSection, ImportSection, InstanceSection,
    Module, ModuleArg, ModuleSection, RawSection, TypeSection,
    reencode::{self, Reencode, ReencodeComponent, component_utils},
};
use wasmparser::{ComponentAlias, ExternalKind, FuncType, Parser, Payload, Validator};

use crate::admission::ENGINE_FEATURES;

type Result<T = ()> = std::result::Result<T, reencode::Error>;

/// One for each game. A bot that names more functions so gets the slower calls for the rest.
pub(crate) const MOST_SHORTCUTS: usize = bout_games::GAMES.len();

/// How wit-component's names for those core functions end. Under any other name a call is just slower.
const ENDINGS: [&str; 2] = ["#observe", "#advance"];

/// Takes a component that was admitted.
pub(crate) fn add(admitted: &[u8]) -> Result<Vec<u8>> {
    let mut component = Component::new();
    let mut shortcuts = Shortcuts { validator: Validator::new_with_features(ENGINE_FEATURES), added: Vec::new() };
    shortcuts.parse_component(&mut component, Parser::new(0), admitted)?;
    Ok(component.finish())
}

struct Shortcuts {
    /// Follows the original, for its index spaces and types. It is shown no function's body.
    validator: Validator,
    /// For each shortcut, how many of the original's modules and core instances come before it.
    added: Vec<[u32; 2]>,
}

impl Shortcuts {
    fn shifted(&self, space: usize, index: u32) -> u32 {
        index + self.added.iter().filter(|before| before[space] <= index).count() as u32
    }

    fn alias(&mut self, component: &mut Component, alias: ComponentAlias<'_>, function: u32) -> Result {
        let alias = match alias {
            ComponentAlias::CoreInstanceExport { kind: ExternalKind::Func, instance_index, name }
                if ENDINGS.iter().any(|ending| name.ends_with(ending)) && self.added.len() < MOST_SHORTCUTS =>
            {
                let types = self.validator.types(0).expect("the component is still open");
                let before = [types.module_count(), types.core_instance_count()];
                let function_type = types[types.core_function_at(function)].unwrap_func().clone();
                let [module, instance] = before.map(|count| count + self.added.len() as u32);
                let argument = ("bot", ModuleArg::Instance(self.instance_index(instance_index)));
                component.section(&ModuleSection(&self.pass_through(name, function_type)?));
                component.section(InstanceSection::new().instantiate(module, [argument]));
                self.added.push(before);
                Alias::CoreInstanceExport { instance, kind: ExportKind::Func, name }
            }
            other => self.component_alias(other)?,
        };
        component.section(ComponentAliasSection::new().alias(alias));
        Ok(())
    }

    fn pass_through(&mut self, name: &str, function_type: FuncType) -> Result<Module> {
        let (mut module, mut types) = (Module::new(), TypeSection::new());
        types.ty().func_type(&self.func_type(function_type)?);
        module.section(&types).section(ImportSection::new().import("bot", name, EntityType::Function(0)));
        module.section(ExportSection::new().export(name, ExportKind::Func, 0));
        Ok(module)
    }
}

impl Reencode for Shortcuts {
    type Error = Infallible;
}

impl ReencodeComponent for Shortcuts {
    fn module_index(&mut self, module: u32) -> u32 {
        self.shifted(0, module)
    }

    fn instance_index(&mut self, instance: u32) -> u32 {
        self.shifted(1, instance)
    }

    fn parse_component_payload(&mut self, component: &mut Component, payload: Payload<'_>, whole: &[u8]) -> Result {
        let mut function = self.validator.types(0).map_or(0, |types| types.function_count());
        self.validator.payload(&payload)?;
        match payload {
            // Admission lets neither refer to the modules or instances around it, so both are copied as they are.
            Payload::ModuleSection { ref parser, ref unchecked_range }
            | Payload::ComponentSection { ref parser, ref unchecked_range } => {
                let data = &whole[unchecked_range.clone()];
                parser.clone().parse_all(data).try_for_each(|inner| self.validator.payload(&inner?).map(drop))?;
                let (id, _) = payload.as_section().expect("both are sections");
                component.section(&RawSection { id, data });
                Ok(())
            }
            Payload::ComponentAliasSection(aliases) => aliases.into_iter().try_for_each(|alias| {
                let (alias, index) = (alias?, function);
                function +=
                    u32::from(matches!(alias, ComponentAlias::CoreInstanceExport { kind: ExternalKind::Func, .. }));
                self.alias(component, alias, index)
            }),
            other => component_utils::parse_component_payload(self, component, other, whole),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        SCRIPT_RUNTIME,
        admission::{Origin, admit},
    };

    /// That fuel and faults stay the same is the fuel corpus's to show.
    #[test]
    fn each_game_of_a_component_gets_one() {
        let counts = |wasm: &[u8]| {
            let types = Validator::new_with_features(ENGINE_FEATURES).validate_all(wasm).unwrap();
            [types.as_ref().module_count(), types.as_ref().core_instance_count()]
        };
        let admitted = admit(SCRIPT_RUNTIME, Origin::ScriptRuntime).unwrap().wasm;
        assert_eq!(counts(&add(&admitted).unwrap()), counts(&admitted).map(|count| count + 2));
    }
}
