//! A game's part of the native program that replays a file of calls: it reads words, and prints answers as JSON.
//!
//! Each declared type gets a function. A type that is written in place gets statements, so its name is never needed.

use anyhow::{Result, bail};
use bout_values::GameWit;
use wit_bindgen_c::to_c_ident;
use wit_parser::{LiveTypes, Type, TypeDefKind, TypeId};

use super::{INDENT, type_name};
use crate::bindings::game_types::GameTypes;
use crate::bindings::layout::{hang, indent, quoted};

pub fn source(wit: &GameWit, types: &GameTypes) -> Result<String> {
    let writer = Writer { wit, types };
    let mut functions = String::new();
    for id in writer.declared_in(&[types.setup, types.observation]) {
        functions += &writer.function("read", "", id, &writer.read_parts(id, "(*value)", 0)?);
    }
    for id in writer.declared_in(&[types.command]) {
        functions += &writer.function("print", "const ", id, &writer.print_parts(id, "(*value)", 0)?);
    }
    let has_type = |(key, ty): (&str, &bout_values::Type)| {
        format!("strstr(json, {})", quoted(&format!("\"{key}\":{}", ty.describe())))
    };
    let has_types = [("setup", &wit.types.setup), ("observation", &wit.types.observation)].map(has_type);
    let statements = |text: String| hang(text.trim_end(), INDENT);
    let parts = [
        ("{{name}}", quoted(&wit.name)),
        ("{{has_types}}", has_types.join(" &&\n           ")),
        ("{{functions}}", functions.replace("(*value).", "value->")),
        ("{{read_setup}}", statements(writer.read(Type::Id(types.setup), "setup", 0)?)),
        ("{{read_observation}}", statements(writer.read(Type::Id(types.observation), "seen", 0)?)),
        ("{{print_command}}", statements(writer.print(Type::Id(types.command), "command", 0)?)),
    ];
    Ok(parts.iter().fold(include_str!("replay.c.part").to_owned(), |text, (from, to)| text.replace(from, to)))
}

/// Its methods give statements about `place`, an lvalue. `depth` counts the loops around them.
struct Writer<'a> {
    wit: &'a GameWit,
    types: &'a GameTypes,
}

impl Writer<'_> {
    /// Without aliases. Each comes after the types that it uses.
    fn declared_in(&self, roots: &[TypeId]) -> Vec<TypeId> {
        let mut live = LiveTypes::default();
        roots.iter().for_each(|&id| live.add_type_id(&self.types.resolve, id));
        let is_declared = |ty: Type| self.types.unaliased(ty) == ty && self.types.name(ty).is_some();
        live.iter().filter(|&id| is_declared(Type::Id(id))).collect()
    }

    fn function(&self, verb: &str, qualifier: &str, id: TypeId, body: &str) -> String {
        let name = type_name(self.types, Type::Id(id));
        format!("static void {verb}_{name}({qualifier}{name} *value) {{\n{}}}\n\n", indent(body, INDENT))
    }

    fn call(&self, verb: &str, ty: Type, place: &str) -> String {
        format!("{verb}_{}(&{place});\n", type_name(self.types, ty))
    }

    fn read(&self, ty: Type, place: &str, depth: usize) -> Result<String> {
        let ty = self.types.unaliased(ty);
        let max = || type_name(self.types, ty).to_uppercase().replace("_T", "_MAX");
        let value = match ty {
            Type::Id(_) if self.types.name(ty).is_some() => return Ok(self.call("read", ty, place)),
            Type::Id(id) => return self.read_parts(id, place, depth),
            Type::String => return Ok(format!("{place}.ptr = read_string(&{place}.len);\n")),
            Type::Bool => "read_unsigned(1)".into(),
            Type::F32 | Type::F64 => "read_float()".into(),
            Type::S8 | Type::S16 | Type::S32 | Type::S64 => format!("read_signed({})", max()),
            _ => format!("read_unsigned({})", max()),
        };
        Ok(format!("{place} = {value};\n"))
    }

    fn read_parts(&self, id: TypeId, place: &str, depth: usize) -> Result<String> {
        let count = self.types.members(Type::Id(id)).len();
        let read = |ty, member: &str| self.read(ty, &format!("{place}.{member}"), depth);
        Ok(match &self.types.resolve.types[id].kind {
            TypeDefKind::Record(it) => {
                it.fields.iter().map(|field| read(field.ty, &to_c_ident(&field.name))).collect::<Result<_>>()?
            }
            TypeDefKind::Tuple(it) => {
                it.types.iter().enumerate().map(|(index, &ty)| read(ty, &format!("f{index}"))).collect::<Result<_>>()?
            }
            TypeDefKind::Enum(_) => format!("{place} = read_unsigned({});\n", count - 1),
            TypeDefKind::Flags(_) => format!("{place} = read_unsigned({:#x});\n", (1u64 << count) - 1),
            TypeDefKind::Variant(it) => {
                let mut text = format!("{place}.tag = read_unsigned({});\n", count - 1);
                for (index, case) in it.cases.iter().enumerate() {
                    let Some(ty) = case.ty else { continue };
                    let value = read(ty, &format!("val.{}", to_c_ident(&case.name)))?;
                    text += &block(&format!("if ({place}.tag == {index})"), &value);
                }
                text
            }
            &TypeDefKind::Option(inner) => {
                let value = block(&format!("if ({place}.is_some)"), &read(inner, "val")?);
                format!("{place}.is_some = read_unsigned(1);\n{value}")
            }
            &TypeDefKind::List(item) => {
                let items = each_item(place, depth, &self.read(item, &format!("{place}.ptr[i{depth}]"), depth + 1)?);
                let allocation = format!("{place}.ptr = bout_alloc({place}.len * sizeof *{place}.ptr);");
                format!("{place}.len = read_length();\n{allocation}\n{items}")
            }
            other => bail!("a game cannot use a {}", other.as_str()),
        })
    }

    fn print(&self, ty: Type, place: &str, depth: usize) -> Result<String> {
        let ty = self.types.unaliased(ty);
        let call = match ty {
            Type::Id(_) if self.types.name(ty).is_some() => return Ok(self.call("print", ty, place)),
            Type::Id(id) => return self.print_parts(id, place, depth),
            Type::String => format!("print_string({place}.ptr, {place}.len)"),
            Type::Bool => format!("print_json({place} ? \"true\" : \"false\")"),
            Type::F32 | Type::F64 => format!("print_float({place}, {})", ty == Type::F32),
            Type::Char => format!("print_char({place})"),
            Type::S64 => format!("print_s64({place})"),
            Type::U64 => format!("print_u64({place})"),
            _ => format!("print_integer({place})"),
        };
        Ok(call + ";\n")
    }

    fn print_parts(&self, id: TypeId, place: &str, depth: usize) -> Result<String> {
        let names = self.json_names(id);
        let print = |ty, member: &str| self.print(ty, &format!("{place}.{member}"), depth);
        let comma = |index| if index == 0 { "" } else { "," };
        let by_name = |function: &str, place: &str| {
            let names: Vec<_> = names.iter().map(|name| quoted(name)).collect();
            format!("{function}({place}, (const char *const[]){{{}}}, {});\n", names.join(", "), names.len())
        };
        Ok(match &self.types.resolve.types[id].kind {
            TypeDefKind::Record(it) => {
                let mut text = json("{");
                for (index, field) in it.fields.iter().enumerate() {
                    text += &json(&format!("{}\"{}\":", comma(index), names[index]));
                    text += &print(field.ty, &to_c_ident(&field.name))?;
                }
                text + &json("}")
            }
            TypeDefKind::Tuple(it) => {
                let items = it.types.iter().enumerate().map(|(index, &ty)| print(ty, &format!("f{index}")));
                [json("["), items.collect::<Result<Vec<_>>>()?.join(&json(",")), json("]")].concat()
            }
            TypeDefKind::Enum(_) => by_name("print_case", place),
            TypeDefKind::Flags(_) => by_name("print_flags", place),
            TypeDefKind::Variant(it) => {
                let mut cases = String::new();
                for (index, case) in it.cases.iter().enumerate() {
                    let Some(ty) = case.ty else { continue };
                    let value = print(ty, &format!("val.{}", to_c_ident(&case.name)))?;
                    cases += &format!("case {index}:\n{}", indent(&(value + "break;\n"), INDENT));
                }
                let value = format!("switch ({place}.tag) {{\n{cases}default:\n{INDENT}{}}}\n", json("null"));
                let tag = by_name("print_case", &format!("{place}.tag"));
                [json("{\"tag\":"), tag, json(",\"val\":"), value, json("}")].concat()
            }
            &TypeDefKind::Option(inner) => {
                let value = block(&format!("if ({place}.is_some)"), &print(inner, "val")?);
                block(&format!("{} else", value.trim_end()), &json("null"))
            }
            &TypeDefKind::List(item) => {
                let item = self.print(item, &format!("{place}.ptr[i{depth}]"), depth + 1)?;
                [json("["), each_item(place, depth, &format!("if (i{depth}) {}{item}", json(","))), json("]")].concat()
            }
            other => bail!("a game cannot use a {}", other.as_str()),
        })
    }

    /// The members' names before any renaming for C.
    fn json_names(&self, id: TypeId) -> Vec<String> {
        match &self.wit.resolve.types[id].kind {
            TypeDefKind::Record(it) => it.fields.iter().map(|field| field.name.replace('-', "_")).collect(),
            TypeDefKind::Enum(it) => it.cases.iter().map(|case| case.name.clone()).collect(),
            TypeDefKind::Variant(it) => it.cases.iter().map(|case| case.name.clone()).collect(),
            TypeDefKind::Flags(it) => it.flags.iter().map(|flag| flag.name.clone()).collect(),
            _ => Vec::new(),
        }
    }
}

fn json(text: &str) -> String {
    format!("print_json({});\n", quoted(text))
}

fn block(head: &str, body: &str) -> String {
    format!("{head} {{\n{}}}\n", indent(body, INDENT))
}

fn each_item(list: &str, depth: usize, body: &str) -> String {
    block(&format!("for (size_t i{depth} = 0; i{depth} < {list}.len; i{depth}++)"), body)
}
