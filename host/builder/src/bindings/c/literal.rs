//! A command as statements that are valid in both C and C++.

use anyhow::Result;
use heck::ToShoutySnakeCase;
use serde_json::Value;
use wit_bindgen_c::{is_arg_by_pointer, to_c_ident};
use wit_parser::Type;

use super::{INDENT, type_name};
use crate::bindings::game_types::{GameTypes, Literal, Part};
use crate::bindings::layout::bracketed;

/// The last one returns the command.
pub fn statements(types: &GameTypes, command: &Value) -> Result<String> {
    let mut writer = Writer { types, arrays: Vec::new() };
    let ty = Type::Id(types.command);
    let value = writer.initializer((ty, command))?;
    Ok(match is_arg_by_pointer(&types.resolve, &ty) {
        true => format!("{}game_command_t command = {value};\nreturn command;", writer.arrays.concat()),
        false => format!("return {value};"),
    })
}

struct Writer<'a> {
    types: &'a GameTypes,
    /// A declaration for the items of each list.
    arrays: Vec<String>,
}

impl Writer<'_> {
    fn initializer(&mut self, (ty, value): Part) -> Result<String> {
        let types = self.types;
        let members = types.members(ty);
        let constant = |index: usize| {
            let name = type_name(types, types.unaliased(ty));
            format!("{}_{}", name[..name.len() - "_t".len()].to_uppercase(), members[index].to_shouty_snake_case())
        };
        let braces = |items: &[String]| bracketed("{", items, "}", INDENT);
        Ok(match types.literal(ty, value)? {
            Literal::Plain(value) => value.to_string(),
            Literal::Integer64(digits) if digits.parse() == Ok(i64::MIN) => "INT64_MIN".into(),
            Literal::Integer64(digits) if digits.parse::<i64>().is_err() => format!("{digits}u"),
            Literal::Integer64(digits) => digits.into(),
            Literal::Char(letter) => format!("{:#x}", u32::from(letter)),
            Literal::Text(text) => format!("BOUT_STRING(\"{}\")", text.chars().map(escaped).collect::<String>()),
            Literal::Enum(case) => constant(case),
            Literal::Flags(set) if set.is_empty() => "0".into(),
            Literal::Flags(set) => set.into_iter().map(constant).collect::<Vec<_>>().join(" | "),
            Literal::Variant(case, None) => format!("{{.tag = {}}}", constant(case)),
            Literal::Variant(case, Some(part)) => {
                let tag = format!(".tag = {}", constant(case));
                braces(&[tag, format!(".val = {{.{} = {}}}", to_c_ident(members[case]), self.initializer(part)?)])
            }
            Literal::Record(fields) => {
                let fields = members.iter().zip(self.each(fields)?);
                braces(&fields.map(|(name, value)| format!(".{} = {value}", to_c_ident(name))).collect::<Vec<_>>())
            }
            Literal::Option(_, None) => "{.is_some = false}".into(),
            Literal::Option(inner, Some(value)) => {
                braces(&[".is_some = true".into(), format!(".val = {}", self.initializer((inner, value))?)])
            }
            Literal::Tuple(items) => braces(&self.each(items)?),
            Literal::List(items) if items.is_empty() => "{NULL, 0}".into(),
            Literal::List(items) => {
                let (item_type, items) = (type_name(types, items[0].0), self.each(items)?);
                let name = format!("items{}", self.arrays.len() + 1);
                self.arrays.push(format!("static {item_type} {name}[] = {};\n", braces(&items)));
                format!("{{{name}, {}}}", items.len())
            }
        })
    }

    fn each(&mut self, parts: Vec<Part>) -> Result<Vec<String>> {
        parts.into_iter().map(|part| self.initializer(part)).collect()
    }
}

fn escaped(letter: char) -> String {
    match letter {
        '"' | '\\' | '?' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        _ if letter.is_ascii_control() => format!("\\{:03o}", u32::from(letter)),
        _ => letter.into(),
    }
}
