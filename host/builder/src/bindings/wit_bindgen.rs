//! What the languages that wit-bindgen serves have in common.

use anyhow::{Context, Result};
use bout_values::{GameWit, Type as Shape};
use wit_bindgen_core::WorldGenerator;
use wit_parser::{Docs, Resolve, Type, TypeDefKind, WorldId, WorldItem};

/// The text of each file that a generator writes, in the order of their names. The SDKs import the host themselves.
pub(super) fn run(generator: &mut dyn WorldGenerator, resolve: &Resolve, world: WorldId) -> Result<Vec<String>> {
    let mut resolve = resolve.clone();
    let mut imports = std::mem::take(&mut resolve.worlds[world].imports);
    imports.retain(|_, item| {
        !matches!(item, WorldItem::Interface { id, .. } if resolve.id_of(*id).as_deref() == Some("bout:games/host@1.0.0"))
    });
    resolve.worlds[world].imports = imports;
    let mut files = wit_bindgen_core::Files::default();
    generator.generate(&mut resolve, world, &mut files)?;
    files.iter().map(|(_, text)| String::from_utf8(text.to_vec()).context("the bindings are not text")).collect()
}

/// One of the game's named types.
pub(super) fn named(wit: &GameWit, name: &str) -> Type {
    Type::Id(wit.resolve.interfaces[wit.interface].types[name])
}

/// Follows aliases, to a primitive type or to a definition.
pub(super) fn unaliased(resolve: &Resolve, mut ty: Type) -> Type {
    while let Type::Id(id) = ty
        && let TypeDefKind::Type(same) = resolve.types[id].kind
    {
        ty = same;
    }
    ty
}

/// Whether the setup has the usual `seed: u64`.
pub(super) fn has_seed(wit: &GameWit) -> bool {
    let seed = ("seed".to_owned(), Shape::Integer { signed: false, bits: 64 });
    matches!(&wit.types.setup, Shape::Record(fields) if fields.contains(&seed))
}

/// Each line of a doc comment, after `prefix`.
pub(super) fn comment(docs: &Docs, prefix: &str) -> String {
    let lines = docs.contents.iter().flat_map(|text| text.lines());
    lines.map(|line| format!("{}\n", format!("{prefix} {}", line.replace('\r', " ")).trim_end())).collect()
}

/// A bracketed list on one line if that is short, and otherwise with a line for each item.
pub(super) fn bracketed(open: &str, items: &[String], close: &str) -> String {
    const MAX_WIDTH: usize = 80;
    let line = format!("{open}{}{close}", items.join(", "));
    if line.len() <= MAX_WIDTH && !line.contains('\n') {
        return line;
    }
    let lines: String = items.iter().map(|item| format!("    {},\n", item.replace('\n', "\n    "))).collect();
    format!("{}\n{lines}{}", open.trim_end(), close.trim_start())
}
