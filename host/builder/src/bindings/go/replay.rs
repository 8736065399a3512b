//! The native function that replays a file of calls, with a reader for each type that a bot is given.

use anyhow::{Result, bail};
use bout_values::GameWit;
use wit_parser::{LiveTypes, Type, TypeDefKind, TypeId};

use super::names::type_name;
use crate::bindings::game_types::{GameTypes, camel};
use crate::bindings::layout::{bracketed, indent, quoted};

pub fn source(wit: &GameWit, types: &GameTypes) -> Result<String> {
    let described = [("setup", &wit.types.setup), ("observation", &wit.types.observation)]
        .map(|(key, ty)| format!("\t\t\t`\"{key}\":{}`,\n", ty.describe()));
    let mut text = (include_str!("replay.go.part").replace("{{name}}", &quoted(&wit.name)))
        .replace("{{types}}", &described.concat());

    let mut live = LiveTypes::default();
    for id in [types.setup, types.observation] {
        live.add_type_id(&types.resolve, id);
    }
    for id in live.iter() {
        let Some(name) = types.name(Type::Id(id)) else { continue };
        let body = indent(&body(types, id, &name)?, "\t");
        text += &format!("\nfunc read{name}(w *calls.Words) {name} {{\n{body}}}\n");
    }
    Ok(text)
}

fn body(types: &GameTypes, id: TypeId, name: &str) -> Result<String> {
    let TypeDefKind::Variant(variant) = &types.resolve.types[id].kind else {
        return Ok(format!("return {}\n", from_parts(types, id)?));
    };
    let mut text = format!("switch w.Case({}) {{\n", variant.cases.len());
    for (index, case) in variant.cases.iter().enumerate() {
        let label = if index + 1 < variant.cases.len() { format!("case {index}") } else { "default".into() };
        let value = case.ty.map(|ty| expression(types, ty)).transpose()?.unwrap_or_default();
        text += &format!("{label}:\n{}", indent(&format!("return Make{name}{}({value})\n", camel(&case.name)), "\t"));
    }
    Ok(text + "}\n")
}

fn expression(types: &GameTypes, ty: Type) -> Result<String> {
    let name = type_name(types, ty, "");
    let bits = name.trim_start_matches(char::is_alphabetic);
    Ok(match ty {
        Type::Id(_) if types.name(ty).is_some() => format!("read{name}(w)"),
        Type::Id(id) => from_parts(types, id)?,
        Type::Bool => "w.Bool()".into(),
        Type::String => "w.Text()".into(),
        Type::Char => "rune(w.Unsigned(21))".into(),
        Type::F32 | Type::F64 => format!("{name}(w.Float({bits}))"),
        Type::S8 | Type::S16 | Type::S32 | Type::S64 => format!("{name}(w.Signed({bits}))"),
        _ => format!("{name}(w.Unsigned({bits}))"),
    })
}

/// Go makes the calls of an expression from left to right, which is the order of the words.
fn from_parts(types: &GameTypes, id: TypeId) -> Result<String> {
    let name = type_name(types, Type::Id(id), "");
    let composite = |parts: Vec<Type>| {
        let parts = parts.into_iter().map(|ty| expression(types, ty)).collect::<Result<Vec<_>>>()?;
        anyhow::Ok(bracketed(&format!("{name}{{"), &parts, "}", "\t"))
    };
    let closure =
        |ty| anyhow::Ok(format!("func() {} {{ return {} }}", type_name(types, ty, ""), expression(types, ty)?));
    Ok(match &types.resolve.types[id].kind {
        &TypeDefKind::Type(same) => expression(types, same)?,
        TypeDefKind::Record(it) => composite(it.fields.iter().map(|field| field.ty).collect())?,
        TypeDefKind::Tuple(it) => composite(it.types.clone())?,
        TypeDefKind::Enum(it) => format!("{name}(w.Case({}))", it.cases.len()),
        TypeDefKind::Flags(it) => format!("{name}(w.Unsigned({}))", it.flags.len()),
        &TypeDefKind::Option(inner) => format!("optionFrom(w, {})", closure(inner)?),
        &TypeDefKind::List(item) => format!("calls.List(w, {})", closure(item)?),
        other => bail!("a game cannot use a {}", other.as_str()),
    })
}
