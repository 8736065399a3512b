//! Writes a value as a Rust expression.

use std::collections::BTreeSet;

use bout_values::Dialect;
use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use serde_json::Value;
use wit_parser::{Resolve, Type, TypeDefKind};

use super::{case_name, field_name};
use crate::bindings::wit_bindgen::{bracketed, unaliased};

/// `value` is of type `ty`, in the host's JSON form. Adds the names of the types that it spells to `used`.
pub(super) fn write(resolve: &Resolve, ty: Type, value: &Value, used: &mut BTreeSet<String>) -> String {
    let text = value.as_str().unwrap_or_default();
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    let definition = match unaliased(resolve, ty) {
        Type::Id(id) => &resolve.types[id],
        Type::String => return format!("{text:?}.into()"),
        Type::Char => return format!("{:?}", text.chars().next().unwrap_or_default()),
        Type::U64 | Type::S64 => return text.into(),
        Type::F32 => return format!("{:?}", value.as_f64().unwrap_or_default() as f32),
        Type::F64 => return format!("{:?}", value.as_f64().unwrap_or_default()),
        _ => return value.to_string(),
    };
    let name = definition.name.as_deref().unwrap_or_default().to_upper_camel_case();
    if let TypeDefKind::Record(_) | TypeDefKind::Enum(_) | TypeDefKind::Variant(_) | TypeDefKind::Flags(_) =
        definition.kind
    {
        used.insert(name.clone());
    }
    let mut part = |ty, value| write(resolve, ty, value, used);
    match &definition.kind {
        TypeDefKind::Record(record) => {
            let fields = record.fields.iter().map(|field| {
                format!("{}: {}", field_name(&field.name), part(field.ty, &value[Dialect::Json.name(&field.name)]))
            });
            bracketed(&format!("{name} {{ "), &Vec::from_iter(fields), " }")
        }
        TypeDefKind::Enum(_) => format!("{name}::{}", case_name(text).to_upper_camel_case()),
        TypeDefKind::Variant(variant) => {
            let tag = case_name(value["tag"].as_str().unwrap_or_default());
            let payload = variant.cases.iter().find(|case| case.name == tag).and_then(|case| case.ty);
            let payload = payload.map(|ty| format!("({})", part(ty, &value["val"]))).unwrap_or_default();
            format!("{name}::{}{payload}", tag.to_upper_camel_case())
        }
        TypeDefKind::Flags(_) if items.is_empty() => format!("{name}::empty()"),
        TypeDefKind::Flags(_) => {
            let set = items.iter().filter_map(Value::as_str).map(|it| format!("{name}::{}", it.to_shouty_snake_case()));
            Vec::from_iter(set).join(" | ")
        }
        TypeDefKind::Option(_) if value.is_null() => "None".into(),
        TypeDefKind::Option(inner) => format!("Some({})", part(*inner, value)),
        TypeDefKind::List(ty) => bracketed("vec![", &Vec::from_iter(items.iter().map(|item| part(*ty, item))), "]"),
        TypeDefKind::Tuple(tuple) => {
            match &Vec::from_iter(tuple.types.iter().zip(items).map(|(ty, it)| part(*ty, it)))[..] {
                [only] => format!("({only},)"),
                parts => bracketed("(", parts, ")"),
            }
        }
        _ => unreachable!("a game's WIT has been checked"),
    }
}
