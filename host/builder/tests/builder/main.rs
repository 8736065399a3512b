//! The builder's behaviour, on a made-up language whose compiler is a shell script. The real languages are tested
//! through the `bout` binary.
#![cfg(unix)]

mod building;
mod components;
mod creating;
mod custom;
mod recipes;

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bout_builder::{Builder, Built, Form, Languages, Rebuild, Toolchains};
use tempfile::TempDir;

/// Its source is already a module, which the step copies.
const RECIPE: &str = r#"
title = "Toy"
start_at = "bot.toy"
sources = ["**/*.toy"]
ignore = ["junk"]
output = "{work}/*.wasm"

[[tools]]
name = "shell"
check = ["sh", "-c", "echo toy 1.9"]
install = "get a shell"

[[steps]]
run = ["sh", "{sdk}/compile", "{work}/bot.wasm", "{sources}"]
"#;

const COMPILER: &str = r#"
out=$1
shift
if [ -f broken ]; then echo "bot.toy:3: no good" >&2; exit 1; fi
if [ -f hook ]; then . ./hook; fi
cp "$1" "$out"
"#;

/// The text of a baseball bot that always answers `code`.
fn module_text(code: u16, extra: &str) -> String {
    let words = |count| "i32 ".repeat(count);
    format!(
        r#"(module $from-a-path {extra} (memory (export "memory") 1)
             (func (export "bout:games/baseball@1.0.0#start") (param i64 {}))
             (func $named-observe (export "bout:games/baseball@1.0.0#observe") (param {}) (result i32) i32.const {code}))"#,
        words(8),
        words(15)
    )
}

fn module(code: u16) -> Vec<u8> {
    wat::parse_str(module_text(code, "")).unwrap()
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn message<T: std::fmt::Debug>(result: Result<T>) -> String {
    format!("{:#}", result.unwrap_err())
}

/// A builder that knows only the made-up language, and a new bot in it.
struct Workshop {
    root: TempDir,
    builder: Builder,
    bot: PathBuf,
}

impl Workshop {
    fn new() -> Self {
        Self::with_recipe(RECIPE)
    }

    fn with_recipe(recipe: &str) -> Self {
        let root = TempDir::new().unwrap();
        let toy = root.path().join("sdks/toy");
        write(&toy.join("recipe.toml"), recipe);
        write(&toy.join("library/compile"), COMPILER);
        write(&toy.join("library/junk/output"), "");
        write(&toy.join("library/target/output"), "");
        write(&toy.join("starters/common/notes.txt.template"), "{{name}} plays {{game}}");
        write(&toy.join("starters/baseball/bot.toy"), module(12));
        let builder = Builder {
            languages: Languages::read(&root.path().join("sdks")).unwrap(),
            toolchains: Toolchains::new(root.path().join("toolchains")),
            cache: root.path().join("cache"),
        };
        let bot = root.path().join("My {game} [1]");
        builder.create(&bot, "toy", "baseball").unwrap();
        Self { root, builder, bot }
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        write(&self.bot.join(file), content);
    }

    fn build(&self) -> Result<Built> {
        self.builder.build(&self.bot, Rebuild::IfStale, &|_| {})
    }

    /// Builds it if it is, and says so.
    fn is_stale(&self) -> bool {
        let ran = Cell::new(false);
        self.builder.build(&self.bot, Rebuild::IfStale, &|_| ran.set(true)).unwrap();
        ran.get()
    }
}
