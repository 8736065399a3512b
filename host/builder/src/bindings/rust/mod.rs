//! Rust: the game's types as plain source, and wit-bindgen's code to carry them to and from the host.
//!
//! A bot and a referee get the same SDK, so that a bot can search with its referee's code.

mod literal;
mod types;

use std::collections::BTreeSet;

use anyhow::Result;
use bout_values::GameWit;
use heck::ToUpperCamelCase;
use wit_bindgen_rust::{Opts, WithOption, to_rust_ident};
use wit_parser::{Resolve, TypeDefKind, WorldId};

use super::wit_bindgen::{self, has_seed, named};
use super::{Files, Values};
use crate::{CustomGame, Role};

/// Names that the SDK or the bindings need for themselves. A game's `bot` becomes `GameBot`.
const TAKEN_TYPE_NAMES: [&str; 9] = ["Bot", "Default", "From", "Guest", "Option", "Result", "Self", "String", "Vec"];

pub(super) fn files(wit: &GameWit, _: Role) -> Result<Files> {
    let resolve = with_usable_names(wit);
    Ok(vec![
        ("src/game.rs".into(), types::module(wit, &resolve)),
        ("src/bot_bindings.rs".into(), bot_bindings(wit, &resolve)?),
        ("src/referee_bindings.rs".into(), referee_bindings(wit, &resolve)?),
    ])
}

pub(super) fn values(game: &CustomGame) -> Result<Values> {
    let mut used = BTreeSet::from(["Bot", "Command", "Observation", "Setup"].map(String::from));
    let example = literal::write(&with_usable_names(game.wit), named(game.wit, "command"), game.example, &mut used);
    let seed = if has_seed(game.wit) { "setup.seed" } else { "bout_sdk::game::seed(&setup)" };
    Ok(vec![
        ("imports", wit_bindgen::bracketed("{", &Vec::from_iter(used), "}")),
        ("example", example.replace('\n', "\n        ")),
        ("seed", seed.into()),
    ])
}

/// Names are not part of the canonical ABI, and the builder gives the component the WIT's own.
fn with_usable_names(wit: &GameWit) -> Resolve {
    let mut resolve = wit.resolve.clone();
    let rename_case = |name: &mut String| *name = case_name(name).into();
    for (mut name, id) in std::mem::take(&mut resolve.interfaces[wit.interface].types) {
        if TAKEN_TYPE_NAMES.contains(&name.to_upper_camel_case().as_str()) {
            name = format!("game-{name}");
        }
        resolve.types[id].name = Some(name.clone());
        resolve.interfaces[wit.interface].types.insert(name, id);
        match &mut resolve.types[id].kind {
            TypeDefKind::Enum(it) => it.cases.iter_mut().for_each(|case| rename_case(&mut case.name)),
            TypeDefKind::Variant(it) => it.cases.iter_mut().for_each(|case| rename_case(&mut case.name)),
            _ => {}
        }
    }
    resolve
}

fn case_name(name: &str) -> &str {
    if name.eq_ignore_ascii_case("self") { "itself" } else { name }
}

fn field_name(name: &str) -> String {
    if name == "gen" { "r#gen".into() } else { to_rust_ident(name) }
}

fn bot_bindings(wit: &GameWit, resolve: &Resolve) -> Result<String> {
    let interface = &resolve.interfaces[wit.interface];
    let own_type = |name: &String| {
        (
            format!("{}/{name}", wit.qualified_name),
            WithOption::Path(format!("crate::game::{}", name.to_upper_camel_case())),
        )
    };
    let bindings = generate(resolve, wit.bot_world, interface.types.keys().map(own_type).collect())?;
    let package = interface.package.expect("a game's interface is in its package");
    let namespace = &resolve.packages[package].name.namespace;
    let path = [namespace, &wit_bindgen_core::name_package_module(resolve, package), &wit.name];
    Ok(format!("{bindings}pub use self::exports::{}::Guest;\n", path.map(|part| to_rust_ident(part)).join("::")))
}

fn referee_bindings(wit: &GameWit, resolve: &Resolve) -> Result<String> {
    let own_types = vec![(wit.qualified_name.clone(), WithOption::Path("crate::game".into()))];
    let bindings = generate(resolve, wit.referee_world, own_types)?;
    let (parameter, rules) = if wit.rules.is_some() { ("rules: Rules, ", "rules") } else { ("", "Rules {}") };
    Ok(format!(
        "{bindings}pub use self::exports::bout::custom::referee as types;
/// The host passes rules only if the game has some.
macro_rules! with_rules {{
    ($begin:expr) => {{
        fn begin({parameter}seats: u8, seed: u64) -> Result<Turn, String> {{
            $begin({rules}, seats, seed)
        }}
    }};
}}
pub(crate) use with_rules;
"
    ))
}

fn generate(resolve: &Resolve, world: WorldId, with: Vec<(String, WithOption)>) -> Result<String> {
    let options = Opts {
        format: true,
        runtime_path: Some("crate::canonical".into()),
        additional_derive_attributes: vec!["PartialEq".into()],
        with,
        generate_all: true,
        pub_export_macro: true,
        disable_run_ctors_once_workaround: true,
        disable_custom_section_link_helpers: true,
        ..Opts::default()
    };
    let bindings = wit_bindgen::run(&mut options.build(), resolve, world)?.concat();
    // This section describes the altered world. Under another name the builder drops it, and adds the true one.
    Ok(bindings.replace("\"component-type:", "\"unused:"))
}
