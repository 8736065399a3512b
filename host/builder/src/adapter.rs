//! The adapter that gives WASI preview 1 to a module inside a component.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use wasmparser::{FuncType, Parser, Payload, TypeRef, ValType};
use wit_component::StringEncoding;
use wit_parser::Resolve;

pub const MODULE: &str = "wasi_snapshot_preview1";
pub const WAT: &str = include_str!("preview1.wat");
const WIT: &str = include_str!("preview1.wit");
const BAD_DESCRIPTOR: u8 = 8;
const NOT_SUPPORTED: u8 = 52;

/// None if the module does not use preview 1.
pub fn for_module(module: &[u8]) -> Result<Option<Vec<u8>>> {
    let imports = preview1_imports(module)?;
    if imports.is_empty() {
        return Ok(None);
    }
    let mut text = WAT.to_owned();
    for (name, signature) in imports {
        if !WAT.contains(&format!("(export {name:?})")) {
            text += &refusal(name, &signature)?;
        }
    }
    let mut adapter = wat::parse_str(text)?;
    let mut resolve = Resolve::default();
    let package = resolve.push_str("preview1.wit", WIT)?;
    let world = resolve.select_world(&[package], None)?;
    wit_component::embed_component_metadata(&mut adapter, &resolve, world, StringEncoding::UTF8)?;
    Ok(Some(adapter))
}

/// A function that only returns an error code. C and Go list their folders until one is a bad descriptor.
fn refusal(name: &str, signature: &FuncType) -> Result<String> {
    ensure!(signature.results() == [ValType::I32], "{MODULE} has no function {name:?} of that type");
    let on_descriptor = ["fd_", "path_", "sock_"].iter().any(|prefix| name.starts_with(prefix));
    let code = if on_descriptor { BAD_DESCRIPTOR } else { NOT_SUPPORTED };
    let params: String = signature.params().iter().map(|param| format!(" {param}")).collect();
    Ok(format!("(func (export {name:?}) (param{params}) (result i32) (i32.const {code}))\n"))
}

fn preview1_imports(module: &[u8]) -> Result<BTreeMap<&str, FuncType>> {
    let (mut types, mut found) = (Vec::new(), BTreeMap::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(section) => types = section.into_iter_err_on_gc_types().collect::<Result<_, _>>()?,
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    if let wasmparser::Import { module: MODULE, name, ty: TypeRef::Func(index) } = import? {
                        found.insert(name, types.get(index as usize).context("an import has no type")?.clone());
                    }
                }
            }
            _ => {}
        }
    }
    Ok(found)
}
