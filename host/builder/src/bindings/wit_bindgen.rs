//! What the languages that wit-bindgen serves have in common.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use wit_bindgen_core::WorldGenerator;
use wit_parser::{WorldId, WorldItem};

use super::game_types::GameTypes;

pub(super) const UNEXPECTED: &str = "wit-bindgen's output has an unexpected form";

/// The text of each file that a generator writes, by its path. The SDKs import the host themselves.
pub(super) fn run(
    generator: &mut dyn WorldGenerator,
    types: &GameTypes,
    world: WorldId,
) -> Result<BTreeMap<String, String>> {
    let mut resolve = types.resolve.clone();
    let is_game = |item: &WorldItem| matches!(item, WorldItem::Interface { id, .. } if *id == types.interface);
    resolve.worlds[world].imports.retain(|_, item| is_game(item));
    let mut files = wit_bindgen_core::Files::default();
    generator.generate(&mut resolve, world, &mut files)?;
    files.iter().map(|(path, text)| Ok((path.into(), str::from_utf8(text).context(UNEXPECTED)?.into()))).collect()
}
