//! Writes a value as a Rust expression.

use std::collections::BTreeSet;

use anyhow::Result;
use heck::ToShoutySnakeCase;
use serde_json::Value;
use wit_parser::Type;

use super::{INDENT, field_name};
use crate::bindings::game_types::{GameTypes, Literal, Part, camel};
use crate::bindings::layout::bracketed;

/// Adds the names of the types that it spells to `used`.
pub(super) fn write(types: &GameTypes, (ty, value): Part, used: &mut BTreeSet<String>) -> Result<String> {
    let ty = types.unaliased(ty);
    let (name, members) = (types.name(ty).unwrap_or_default(), types.members(ty));
    if !members.is_empty() {
        used.insert(name.clone());
    }
    let mut each =
        |parts: Vec<Part>| parts.into_iter().map(|part| write(types, part, used)).collect::<Result<Vec<_>>>();
    Ok(match types.literal(ty, value)? {
        Literal::Plain(Value::Number(number)) if ty == Type::F32 => {
            format!("{:?}", number.as_f64().unwrap_or_default() as f32)
        }
        Literal::Plain(Value::Number(number)) if ty == Type::F64 => {
            format!("{:?}", number.as_f64().unwrap_or_default())
        }
        Literal::Plain(value) => value.to_string(),
        Literal::Integer64(digits) => digits.into(),
        Literal::Char(letter) => format!("{letter:?}"),
        Literal::Text(text) => format!("{text:?}.into()"),
        Literal::Record(fields) => {
            let fields = members.iter().zip(each(fields)?).map(|(key, value)| format!("{}: {value}", field_name(key)));
            bracketed(&format!("{name} {{ "), &Vec::from_iter(fields), " }", INDENT)
        }
        Literal::Enum(case) | Literal::Variant(case, None) => format!("{name}::{}", camel(members[case])),
        Literal::Variant(case, Some(part)) => {
            format!("{name}::{}({})", camel(members[case]), each(vec![part])?.concat())
        }
        Literal::Flags(set) if set.is_empty() => format!("{name}::empty()"),
        Literal::Flags(set) => {
            let set = set.into_iter().map(|flag| format!("{name}::{}", members[flag].to_shouty_snake_case()));
            Vec::from_iter(set).join(" | ")
        }
        Literal::Option(_, None) => "None".into(),
        Literal::Option(inner, Some(value)) => format!("Some({})", each(vec![(inner, value)])?.concat()),
        Literal::List(items) => bracketed("vec![", &each(items)?, "]", INDENT),
        Literal::Tuple(items) if items.len() == 1 => format!("({},)", each(items)?.concat()),
        Literal::Tuple(items) => bracketed("(", &each(items)?, ")", INDENT),
    })
}
