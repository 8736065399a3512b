//! From a bot's folder to a program, with word of it on stderr.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::Result;
use bout_builder::{Builder, Built, Form, Manifest, Rebuild};
use bout_core::{HostFailure, Program, ProgramKind};

use crate::terminal;

pub fn build(folder: &Path, rebuild: Rebuild) -> Result<Built> {
    let built = Builder::from_env()?.build(folder, rebuild, &|language| {
        terminal::note(&format!("Building {} ({})", folder.display(), language.title()));
    });
    let built = built.map_err(blame)?;
    if !built.messages.is_empty() {
        terminal::note(&built.messages);
    }
    Ok(built)
}

/// Where an error in this folder's program lies: in its script, if it is one.
pub fn culprit(folder: &Path) -> PathBuf {
    let script = || {
        let (builder, manifest) = (Builder::from_env().ok()?, Manifest::read(folder).ok()?);
        Some(folder.join(builder.languages.get(&manifest.language).ok()?.script()?))
    };
    script().unwrap_or_else(|| folder.to_owned())
}

pub fn program(built: Built) -> Program {
    let kind = match built.form {
        Form::Component => ProgramKind::Component,
        Form::Script => ProgramKind::Script,
    };
    Program::new(kind, built.bytes)
}

/// A full disk is the host's failure. All else that the builder reports is the author's to mend.
pub fn blame(error: anyhow::Error) -> anyhow::Error {
    match error.root_cause().downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::OutOfMemory) => {
            HostFailure(format!("{error:#}")).into()
        }
        _ => error,
    }
}
