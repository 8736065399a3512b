//! Recognises a bot that is written for another game than its `bout.toml` names.

use std::path::Path;

use anyhow::{Error, Result, anyhow};

use crate::{MANIFEST, component, files};

pub(crate) fn error(in_manifest: &str, written_for: &str, evidence: &str) -> Error {
    anyhow!(
        "{MANIFEST} has game = {in_manifest:?}, but the bot is written for {written_for}: {evidence}; \
         set game = {written_for:?}"
    )
}

/// Refuses source that has another game's marker and lacks this game's. `marker` contains `{game}`.
pub(crate) fn check_source(folder: &Path, own_files: &[String], marker: &str, game: &str) -> Result<()> {
    let marker_of = |game: &str| marker.replace("{game}", game);
    let games = component::game_names()?;
    let mut mismatch = None;
    for file in own_files {
        // A data file that is not text has no marker.
        let Ok(text) = files::read_text(&folder.join(file)) else { continue };
        if text.contains(&marker_of(game)) {
            return Ok(());
        }
        if let Some(other) = games.iter().find(|other| text.contains(&marker_of(other))) {
            mismatch.get_or_insert_with(|| error(game, other, &format!("{file} uses {}", marker_of(other))));
        }
    }
    mismatch.map_or(Ok(()), Err)
}
