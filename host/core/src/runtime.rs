//! The runtimes that play module scripts.

use serde::{Serialize, Serializer};

use crate::Digest;

/// A component that runs module scripts in one language. Its bytes decide their fuel, so results name it by digest.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Runtime {
    /// For people: "Python 3.14".
    pub title: &'static str,
    /// The language of its scripts.
    pub language: ScriptLanguage,
    /// Of the component's bytes.
    pub digest: Digest,
}

/// The language of a module script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ScriptLanguage {
    JavaScript,
    Python,
}

impl Runtime {
    /// Every runtime that a release has shipped, the oldest first. None is ever changed or removed.
    pub const SHIPPED: &[Self] = &[
        Self {
            title: "JavaScript module",
            language: ScriptLanguage::JavaScript,
            digest: from_hex(include_bytes!("../../../runtime/js-module/runtime.sha256")),
        },
        Self {
            title: "Python 3.14",
            language: ScriptLanguage::Python,
            digest: from_hex(include_bytes!("../../../runtime/python/runtime.sha256")),
        },
    ];

    /// The one that plays new scripts of this language.
    pub fn latest(language: ScriptLanguage) -> &'static Self {
        Self::SHIPPED.iter().rfind(|runtime| runtime.language == language).expect("each language has a runtime")
    }

    /// The error reads on from the name of whatever named the digest.
    pub fn find(digest: Digest) -> Result<&'static Self, String> {
        Self::SHIPPED.iter().find(|runtime| runtime.digest == digest).ok_or_else(|| {
            format!(
                "it was played on the script runtime {}, which no release up to this one has shipped; use a newer bout",
                digest.short()
            )
        })
    }
}

/// As its digest.
impl Serialize for Runtime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.digest.serialize(serializer)
    }
}

impl ScriptLanguage {
    /// Of its source files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::JavaScript => "js",
            Self::Python => "py",
        }
    }
}

const fn from_hex(text: &[u8]) -> Digest {
    let mut bytes = [0; 32];
    let mut at = 0;
    while at < 64 {
        let digit = (text[at] as char).to_digit(16).expect("a runtime's digest is 64 hex digits");
        bytes[at / 2] = bytes[at / 2] << 4 | digit as u8;
        at += 1;
    }
    Digest(bytes)
}
