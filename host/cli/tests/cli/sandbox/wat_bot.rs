//! Bots in a few lines of WebAssembly text, made into components as a toolchain would.
//!
//! Code calls an import by a short name, and only what it names is imported: `$host.log`, `$monotonic-clock.now`,
//! `$streams.output-stream.write`, `$poll.drop-pollable`. `start` and `observe` have the locals `$i`, `$j`, `$wide`,
//! `$real` and `$vector`, and their first parameter is the seed, the tick or what is asked.

use std::{fs, path::PathBuf, process::Command, sync::LazyLock};

use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::{
    Function, Resolve, TypeDefKind, WorldId, WorldItem,
    abi::{AbiVariant, WasmType},
};

use crate::support::{Ran, Scratch, checkout, items};

/// The version of WASI that wasmtime-wasi's WIT files have.
const WASI: &str = "0.2.12";
const LOCALS: &str = "(local $i i32) (local $j i32) (local $wide i64) (local $real f64) (local $vector v128)";

/// Unless its code returns something else, it waits in the arena and answers 012 in baseball.
#[derive(Clone)]
pub struct WatBot {
    game: &'static str,
    wasi: &'static str,
    encoding: StringEncoding,
    pages: u32,
    fields: String,
    start: String,
    observe: String,
    realloc: String,
    post_return: Option<String>,
    imports: String,
    other_module: Option<String>,
}

pub fn arena() -> WatBot {
    WatBot {
        game: "arena",
        wasi: WASI,
        encoding: StringEncoding::UTF8,
        pages: 4,
        fields: String::new(),
        start: String::new(),
        observe: String::new(),
        realloc: String::new(),
        post_return: None,
        imports: String::new(),
        other_module: None,
    }
}

pub fn baseball() -> WatBot {
    WatBot { game: "baseball", ..arena() }
}

/// Where every allocation lands.
pub const HEAP: u32 = 128 << 10;

pub const FOREVER: &str = "(loop (br 0))";

/// `$say` logs an `i64` in decimal.
pub const SAY: &str = "(func $say (param $number i64) (local $at i32)
    (local.set $at (i32.const 60))
    (loop (local.set $at (i32.sub (local.get $at) (i32.const 1)))
        (i64.store8 (local.get $at) (i64.add (i64.const 48) (i64.rem_u (local.get $number) (i64.const 10))))
        (br_if 0 (i64.ne (local.tee $number (i64.div_u (local.get $number) (i64.const 10))) (i64.const 0))))
    (call $host.log (local.get $at) (i32.sub (i32.const 60) (local.get $at))))";

/// Code that crashes unless an expression of the given type has this value.
pub fn expect(kind: &str, expression: &str, value: impl std::fmt::Display) -> String {
    format!("(if ({kind}.ne {expression} ({kind}.const {value})) (then unreachable))")
}

impl WatBot {
    pub fn idle_foe(&self) -> Self {
        Self { game: self.game, ..arena() }
    }

    pub fn wasi(self, version: &'static str) -> Self {
        Self { wasi: version, ..self }
    }

    pub fn utf16(self) -> Self {
        Self { encoding: StringEncoding::UTF16, ..self }
    }

    pub fn pages(self, pages: u32) -> Self {
        Self { pages, ..self }
    }

    /// Functions, tables, data and the like.
    pub fn with(self, fields: impl AsRef<str>) -> Self {
        Self { fields: self.fields + fields.as_ref(), ..self }
    }

    pub fn start(self, code: impl Into<String>) -> Self {
        Self { start: code.into(), ..self }
    }

    pub fn observe(self, code: impl Into<String>) -> Self {
        Self { observe: code.into(), ..self }
    }

    pub fn realloc(self, code: impl Into<String>) -> Self {
        Self { realloc: code.into(), ..self }
    }

    /// What runs after `observe` has returned.
    pub fn post_return(self, code: impl Into<String>) -> Self {
        Self { post_return: Some(code.into()), ..self }
    }

    /// A second core module, which the first imports from as "other".
    pub fn beside(self, imports: &str, module: &str) -> Self {
        Self { imports: imports.into(), other_module: Some(module.into()), ..self }
    }

    pub fn save(&self, scratch: &Scratch, name: &str) {
        scratch.write(&format!("{name}.wasm"), self.component());
    }

    pub fn component(&self) -> Vec<u8> {
        let (resolve, world) = world(self.game, self.wasi);
        let mut module = wat::parse_str(self.module(&resolve, world)).unwrap_or_else(|error| panic!("{error}"));
        wit_component::embed_component_metadata(&mut module, &resolve, world, self.encoding).unwrap();
        let mut encoder = ComponentEncoder::default().module(&module).unwrap();
        if let Some(other) = &self.other_module {
            encoder = encoder.adapter("other", &wat::parse_str(other).unwrap()).unwrap();
        }
        encoder.encode().unwrap()
    }

    fn module(&self, resolve: &Resolve, world: WorldId) -> String {
        let Self { game, pages, fields, start, observe, realloc, .. } = self;
        let (_, exported) = resolve.interfaces.iter().find(|(_, it)| it.name.as_deref() == Some(game)).unwrap();
        let signature = |name: &str| signature(resolve, AbiVariant::GuestExport, &exported.functions[name]);
        let (start_type, observe_type) = (signature("start"), signature("observe"));
        let (interface, answer) = (format!("bout:games/{game}@1.0.0"), if *game == "arena" { 0 } else { 12 });
        let post_return = self.post_return.as_ref().map_or_else(String::new, |code| {
            format!(r#"(func $after (export "cabi_post_{interface}#observe") (param i32) {code})"#)
        });
        let own = format!(
            r#"(memory (export "memory") {pages}) {fields} {post_return}
            (func $realloc (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) {realloc} (i32.const {HEAP}))
            (func $start (export "{interface}#start") {start_type} {LOCALS} {start})
            (func $observe (export "{interface}#observe") {observe_type} {LOCALS} {observe} (i32.const {answer}))"#
        );
        let names: Vec<_> = own.split([' ', '\n', '(', ')']).filter(|word| word.contains('.')).collect();
        let used = imports(resolve, world).into_iter().filter(|import| names.contains(&import.name.as_str()));
        format!("(module {} {} {own})", self.imports, used.map(|import| import.declaration).collect::<String>())
    }
}

pub struct Import {
    /// As code calls it.
    pub name: String,
    pub params: Vec<WasmType>,
    /// The resource of each handle that it takes, by the handle's place among `params`.
    pub handles: Vec<(usize, String)>,
    declaration: String,
}

/// Every function that a bot may import.
pub fn all_imports() -> Vec<Import> {
    let (resolve, world) = world("arena", WASI);
    imports(&resolve, world)
}

fn imports(resolve: &Resolve, world: WorldId) -> Vec<Import> {
    let mut imports = Vec::new();
    for item in resolve.worlds[world].imports.values() {
        let WorldItem::Interface { id, .. } = item else { continue };
        let (interface, module) = (&resolve.interfaces[*id], resolve.id_of(*id).unwrap());
        let mut add = |short: &str, field: &str, signature: &str, params, handles| {
            let name = format!("${}.{short}", interface.name.as_ref().unwrap());
            let declaration = format!("(import {module:?} {field:?} (func {name} {signature}))");
            imports.push(Import { name, params, handles, declaration });
        };
        for (field, function) in &interface.functions {
            let (short, variant) = (field.trim_start_matches("[method]"), AbiVariant::GuestImport);
            let params = resolve.wasm_signature(variant, function).params;
            add(short, field, &signature(resolve, variant, function), params, handles(resolve, function));
        }
        for (name, _) in interface.types.iter().filter(|(_, id)| resolve.types[**id].kind == TypeDefKind::Resource) {
            let (short, field) = (format!("drop-{name}"), format!("[resource-drop]{name}"));
            add(&short, &field, "(param i32)", vec![WasmType::I32], vec![(0, name.clone())]);
        }
    }
    imports
}

/// In WASI a function's handles come before its other parameters, so each has the same place once they are flattened.
fn handles(resolve: &Resolve, function: &Function) -> Vec<(usize, String)> {
    let resource = |param: &wit_parser::Param| {
        let wit_parser::Type::Id(id) = param.ty else { return None };
        let TypeDefKind::Handle(wit_parser::Handle::Borrow(resource)) = resolve.types[id].kind else { return None };
        resolve.types[resource].name.clone()
    };
    function.params.iter().map_while(resource).enumerate().collect()
}

fn signature(resolve: &Resolve, variant: AbiVariant, function: &Function) -> String {
    let signature = resolve.wasm_signature(variant, function);
    let list = |types: &[WasmType]| types.iter().map(|&it| core_type(it)).collect::<Vec<_>>().join(" ");
    format!("(param {}) (result {})", list(&signature.params), list(&signature.results))
}

pub fn core_type(flat: WasmType) -> &'static str {
    if matches!(flat, WasmType::I64 | WasmType::PointerOrI64) { "i64" } else { "i32" }
}

/// A game's world, with all of WASI's command interfaces under the given version.
fn world(game: &str, wasi: &str) -> (Resolve, WorldId) {
    let mut resolve = Resolve::default();
    for package in WASI_PACKAGES.iter() {
        resolve.push_str("wasi.wit", &package.replace(WASI, wasi)).unwrap();
    }
    resolve.push_path(checkout("wit")).unwrap();
    let world = format!("include bout:games/{game}-bot@1.0.0; include wasi:cli/imports@{wasi};");
    let package = resolve.push_str("bot.wit", &format!("package test:bot; world bot {{ {world} }}")).unwrap();
    let world = resolve.select_world(&[package], None).unwrap();
    (resolve, world)
}

/// WASI's WIT, from the source of the wasmtime-wasi that is linked, so that a function it gains is seen here.
static WASI_PACKAGES: LazyLock<[String; 6]> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(checkout(""))
        .args("metadata --offline --format-version 1 --filter-platform host-tuple".split(' '));
    let metadata = Ran::of(&mut cargo).exits(0).json();
    let package = items(&metadata["packages"]).iter().find(|package| package["name"] == "wasmtime-wasi").unwrap();
    let folder = PathBuf::from(package["manifest_path"].as_str().unwrap()).with_file_name("src/p2/wit/deps");
    ["io", "clocks", "random", "filesystem", "sockets", "cli"].map(|name| {
        let text = fs::read_to_string(folder.join(format!("{name}.wit"))).unwrap();
        // Without the marks of when each item came, the text can be given any version.
        let marks = ["///", "@since", "@deprecated"];
        let lines = text.lines().filter(|line| !marks.iter().any(|mark| line.trim_start().starts_with(mark)));
        lines.collect::<Vec<_>>().join("\n")
    })
});
