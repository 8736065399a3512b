//! Rust: the game's types as plain source, and wit-bindgen's code to carry them to and from the host.
//!
//! A bot and a referee get the same SDK, so that a bot can search with its referee's code.

mod literal;
mod replay;
mod types;

use std::collections::BTreeSet;

use anyhow::Result;
use bout_values::{GameWit, Type as Shape};
use wit_bindgen_rust::{Opts, WithOption, to_rust_ident};
use wit_parser::{PackageName, Type, WorldId};

use super::game_types::GameTypes;
use super::layout::{bracketed, doc_lines, hang};
use super::{Files, Values, wit_bindgen};
use crate::{CustomGame, Role};

/// Names that the SDK or the bindings need for themselves.
const RESERVED: [&str; 9] = ["Bot", "Default", "From", "Guest", "Option", "Result", "Self", "String", "Vec"];
/// What wit-bindgen is told the game is called. It makes modules of the name, and a part of the real one may be a keyword.
const INTERFACE: &str = "bout:game/game";
/// A longer tuple has neither `Debug` nor `PartialEq`.
const MAX_TUPLE_ITEMS: usize = 12;
const INDENT: &str = "    ";

pub(super) fn files(wit: &GameWit, _: Role) -> Result<Files> {
    let types = for_rust(wit);
    Ok(vec![
        ("src/game.rs".into(), types::module(wit, &types.resolve)),
        // A file of its own, which the SDK of an earlier release never compiles.
        ("src/testing/games.rs".into(), replay::module(wit, &types)),
        ("src/bot_bindings.rs".into(), bot_bindings(wit, &types)?),
        ("src/referee_bindings.rs".into(), referee_bindings(wit, &types)?),
    ])
}

pub(super) fn values(game: &CustomGame) -> Result<Values> {
    let types = for_rust(game.wit);
    let mut used = BTreeSet::from(["Bot", "Command", "Observation", "Setup"].map(String::from));
    let example = literal::write(&types, (Type::Id(types.command), game.example), &mut used)?;
    let seed = if has_seed(game.wit) { "setup.seed" } else { "bout_sdk::game::seed(&setup)" };
    Ok(vec![
        ("imports", bracketed("{", &Vec::from_iter(used), "}", INDENT)),
        ("example", hang(&example, &INDENT.repeat(2))),
        ("seed", seed.into()),
    ])
}

/// Names are not part of the canonical ABI, and the builder gives the component the WIT's own.
fn for_rust(wit: &GameWit) -> GameTypes {
    let mut types = GameTypes::new(wit, &RESERVED);
    types.make_records_of_tuples(|_, size| size > MAX_TUPLE_ITEMS);
    types.rename_members(&[], |kind, name| matches!(kind, "enum" | "variant") && name == "self");
    types.rewrite_docs(doc_lines);
    let interface = &mut types.resolve.interfaces[wit.interface];
    interface.name = Some("game".into());
    let package = interface.package.expect("a game's interface is in its package");
    let package = &mut types.resolve.packages[package];
    package.name = PackageName { namespace: "bout".into(), name: "game".into(), version: None };
    package.interfaces.shift_remove(&wit.name);
    package.interfaces.insert("game".into(), wit.interface);
    types
}

/// Whether the setup has the usual `seed: u64`.
fn has_seed(wit: &GameWit) -> bool {
    let seed = ("seed".to_owned(), Shape::Integer { signed: false, bits: 64 });
    matches!(&wit.types.setup, Shape::Record(fields) if fields.contains(&seed))
}

fn field_name(name: &str) -> String {
    if name == "gen" { "r#gen".into() } else { to_rust_ident(name) }
}

fn bot_bindings(wit: &GameWit, types: &GameTypes) -> Result<String> {
    // wit-bindgen looks through an alias of another of the game's types, and refuses a mapping that it does not use.
    let named = types.declared().filter(|&(_, id, _)| wit_bindgen_core::dealias(&types.resolve, id) == id);
    let own_types = named.map(|(name, _, definition)| {
        let in_wit = definition.name.as_deref().unwrap_or_default();
        (format!("{INTERFACE}/{in_wit}"), WithOption::Path(format!("crate::game::{name}")))
    });
    let bindings = generate(types, wit.bot_world, own_types.collect())?;
    let bindings = bindings.replace(&format!("{INTERFACE}#"), &format!("{}#", wit.qualified_name));
    Ok(bindings + "pub use self::exports::bout::game::game::Guest;\n")
}

fn referee_bindings(wit: &GameWit, types: &GameTypes) -> Result<String> {
    let own_types = vec![(INTERFACE.into(), WithOption::Path("crate::game".into()))];
    let bindings = generate(types, wit.referee_world, own_types)?;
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

fn generate(types: &GameTypes, world: WorldId, with: Vec<(String, WithOption)>) -> Result<String> {
    let options = Opts {
        runtime_path: Some("crate::canonical".into()),
        additional_derive_attributes: vec!["PartialEq".into()],
        with,
        generate_all: true,
        pub_export_macro: true,
        disable_run_ctors_once_workaround: true,
        disable_custom_section_link_helpers: true,
        ..Opts::default()
    };
    let bindings: String = wit_bindgen::run(&mut options.build(), types, world)?.into_values().collect();
    // This section describes the altered world. Under another name the builder drops it, and adds the true one.
    Ok(bindings.replace("\"component-type:", "\"unused:"))
}
