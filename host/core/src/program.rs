//! A bot's bytes, as they were handed in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Digest, Runtime, ScriptLanguage};

/// Of a custom game as one file.
pub const GAME_EXTENSION: &str = "game";

#[derive(Clone, Debug)]
pub struct Program {
    pub kind: ProgramKind,
    bytes: Arc<[u8]>,
    digest: Digest,
    runtime: Option<&'static Runtime>,
    file_name: Option<Arc<str>>,
    is_game: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ProgramKind {
    Component,
    Script,
}

impl Program {
    pub fn new(kind: ProgramKind, bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { kind, digest: Digest::of(&bytes), bytes, runtime: None, file_name: None, is_game: false }
    }

    /// A custom game's file, which a league stores beside its bots. `runtime` is that of its referee.
    #[doc(hidden)]
    pub fn of_game(bytes: impl Into<Arc<[u8]>>, runtime: Option<&'static Runtime>) -> Self {
        Self { runtime, is_game: true, ..Self::new(ProgramKind::Component, bytes) }
    }

    /// Whether [`Self::of_game`] made it.
    #[doc(hidden)]
    pub fn is_game(&self) -> bool {
        self.is_game
    }

    /// A bot whose kind follows from its file's name, in any letter case: `.py`, `.js`, or else a component.
    /// A script's errors show that name, and no result depends on it.
    pub fn of_file(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        let program = Self { file_name: Some(name.into()), ..Self::new(ProgramKind::of_file(name), bytes) };
        let is_python = name.to_ascii_lowercase().ends_with(".py");
        program.on_runtime(is_python.then(|| Runtime::latest(ScriptLanguage::Python)))
    }

    /// The same bytes as a module script on this runtime, or with `None` as a classic script or a component.
    pub fn on_runtime(self, runtime: Option<&'static Runtime>) -> Self {
        Self { kind: if runtime.is_some() { ProgramKind::Script } else { self.kind }, runtime, ..self }
    }

    /// The runtime of a module script. JavaScript has none until it is loaded, since only parsing tells a module.
    pub fn runtime(&self) -> Option<&'static Runtime> {
        self.runtime
    }

    /// The name that [`Self::of_file`] was given.
    pub fn file_name(&self) -> Option<&str> {
        self.file_name.as_deref()
    }

    /// For a file that holds it.
    pub fn extension(&self) -> &'static str {
        if self.is_game { GAME_EXTENSION } else { self.kind.extension_on(self.runtime) }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }
}

impl ProgramKind {
    pub const ALL: [Self; 2] = [Self::Component, Self::Script];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Component => "wasm",
            Self::Script => "js",
        }
    }

    /// As [`Self::extension`], for a program that may be a module script.
    pub fn extension_on(self, runtime: Option<&Runtime>) -> &'static str {
        runtime.map_or(self.extension(), |runtime| runtime.language.extension())
    }

    /// By a file name's ending, in any letter case. Whatever is not named as a script must be a component.
    pub fn of_file(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        if [".js", ".mjs", ".cjs", ".py"].iter().any(|ending| name.ends_with(ending)) {
            Self::Script
        } else {
            Self::Component
        }
    }
}
