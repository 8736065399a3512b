//! The library as a program outside the workspace uses it. One test binary, since each one links wasmtime.

mod errors;
mod observing;
mod stepping;
mod wit_forms;

use std::path::{Path, PathBuf};

use bout::{Host, Program, ProgramKind};

/// All hosts share one cache of compiled bots.
fn host() -> Host {
    Host::new().with_cache(Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiled")))
}

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn script(source: &str) -> Program {
    Program::new(ProgramKind::Script, source.as_bytes())
}
