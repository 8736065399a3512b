//! Generates a custom game's types. Only this module knows languages by name; a recipe chooses one with `bindings`.

mod assemblyscript;
mod c;
mod game_types;
mod go;
mod layout;
mod rust;
mod scripts;
mod wit_bindgen;

use anyhow::{Context, Result};
use bout_values::GameWit;

use crate::{CustomGame, Role};

/// Paths in the SDK's folder, with their text.
pub(crate) type Files = Vec<(String, String)>;
/// What each `{{key}}` of a starter's templates stands for.
pub(crate) type Values = Vec<(&'static str, String)>;

/// Both functions are pure.
#[derive(Debug)]
pub(crate) struct Generator {
    name: &'static str,
    /// Runs for a new folder, and again whenever its WIT changes.
    pub files: fn(&GameWit, Role) -> Result<Files>,
    /// Runs for a new folder only. The example has been checked against the command's type.
    pub values: fn(&CustomGame) -> Result<Values>,
}

const GENERATORS: &[Generator] = &[
    Generator { name: "assemblyscript", files: assemblyscript::files, values: assemblyscript::values },
    Generator { name: "c", files: c::files, values: c::values },
    Generator { name: "go", files: go::files, values: go::values },
    Generator { name: "python", files: scripts::python::files, values: scripts::python::values },
    Generator { name: "rust", files: rust::files, values: rust::values },
    Generator { name: "typescript", files: scripts::typescript::files, values: scripts::typescript::values },
];

pub(crate) fn named(name: &str) -> Result<&'static Generator> {
    GENERATORS.iter().find(|generator| generator.name == name).with_context(|| {
        let known: Vec<_> = GENERATORS.iter().map(|generator| generator.name).collect();
        format!("there are no bindings {name:?}; choose from {}", known.join(", "))
    })
}
