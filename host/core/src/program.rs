//! A bot's bytes, as they were handed in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Digest;

#[derive(Clone, Debug)]
pub struct Program {
    pub kind: ProgramKind,
    bytes: Arc<[u8]>,
    digest: Digest,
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
        Self { kind, digest: Digest::of(&bytes), bytes }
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

    /// By a file name's ending, in any letter case. Whatever is not named as a script must be a component.
    pub fn of_file(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        if [".js", ".mjs", ".cjs"].iter().any(|ending| name.ends_with(ending)) { Self::Script } else { Self::Component }
    }
}
