//! Type declarations for JavaScript and TypeScript.

use anyhow::Result;
use bout_values::{Dialect, GameWit};
use wit_parser::{Docs, Type, TypeDefKind, TypeId};

use super::{Forms, ScriptTypes};
use crate::bindings::game_types::{GameTypes, Literal, Part};
use crate::bindings::layout::{bracketed, hang, indent, js_doc, paragraph, quoted};
use crate::bindings::{Files, Values};
use crate::{CustomGame, Role};

const RESERVED: &[&str] = &["ArrayBufferView", "ArrayLike", "SetupLike", "ObservationLike", "CommandLike"];
const INDENT: &str = "  ";

pub fn files(wit: &GameWit, role: Role) -> Result<Files> {
    let has_more_forms = |types: &GameTypes, ty| match types.kind(ty) {
        Some(kind) => !matches!(kind, TypeDefKind::Record(_) | TypeDefKind::Enum(_)),
        None => matches!(ty, Type::U64 | Type::S64),
    };
    let script = ScriptTypes::new(GameTypes::new(wit, RESERVED), role, has_more_forms);
    let mut text = paragraph(script.types.docs(), "//");
    text += &format!("// The types of {}, generated from its WIT. Do not edit.\n", wit.name);
    text += "// They are for editors only: import them with `import type`, or with `@import` in a comment.\n";
    for (name, id, definition) in script.types.declared() {
        text += &format!("\n{}{}", js_doc(&definition.docs), declaration(&script, id, Forms::Received));
        if script.loose.contains(&id) {
            let declared = declaration(&script, id, Forms::Accepted);
            text += &format!("\n/** {{@link {name}}}, in any form that bout accepts. */\n{declared}");
        }
    }
    let referee = (role == Role::Referee).then(|| ("referee.d.ts".into(), include_str!("referee.d.ts").into()));
    Ok([("game.d.ts".into(), text)].into_iter().chain(referee).collect())
}

pub fn values(game: &CustomGame) -> Result<Values> {
    let types = GameTypes::new(game.wit, RESERVED);
    Ok(vec![("example", hang(&literal(&types, (Type::Id(types.command), game.example))?, INDENT))])
}

fn declaration(script: &ScriptTypes, id: TypeId, forms: Forms) -> String {
    let name = script.name(Type::Id(id), forms).unwrap_or_default();
    let is_loose = forms == Forms::Accepted;
    let member = |docs: &Docs, text: String| indent(&format!("\n{}| {text}", js_doc(docs)), INDENT);
    let is_option = |ty| matches!(script.types.kind(ty), Some(TypeDefKind::Option(_)));
    let optional = |ty| if is_loose && is_option(ty) { "?" } else { "" };
    let body = match &script.types.resolve.types[id].kind {
        TypeDefKind::Record(record) => {
            let fields = record.fields.iter().map(|field| {
                let (key, ty) = (Dialect::JavaScript.name(&field.name), reference(script, field.ty, forms));
                format!("{}{key}{}: {ty};\n", js_doc(&field.docs), optional(field.ty))
            });
            return format!("export interface {name} {{\n{}}}\n", indent(&fields.collect::<String>(), INDENT));
        }
        TypeDefKind::Enum(names) => names.cases.iter().map(|case| member(&case.docs, quoted(&case.name))).collect(),
        TypeDefKind::Flags(flags) => {
            let names: String = flags.flags.iter().map(|flag| member(&flag.docs, quoted(&flag.name))).collect();
            format!(" {}({names}\n)[]", if is_loose { "readonly " } else { "" })
        }
        TypeDefKind::Variant(variant) => {
            let cases = variant.cases.iter().map(|case| {
                let tag = quoted(&case.name);
                let text = match case.ty.map(|ty| (optional(ty), reference(script, ty, forms))) {
                    None if is_loose => format!("{tag}\n| {{ tag: {tag}; val?: null }}"),
                    None => format!("{{ tag: {tag}; val: null }}"),
                    Some((mark, ty)) if is_loose => {
                        format!("readonly [{tag}, {ty}]\n| {{ tag: {tag}; val{mark}: {ty} }}")
                    }
                    Some((_, ty)) => format!("{{ tag: {tag}; val: {ty} }}"),
                };
                member(&case.docs, text)
            });
            cases.collect()
        }
        kind => format!(" {}", in_place(script, kind, forms)),
    };
    format!("export type {name} ={body};\n")
}

fn reference(script: &ScriptTypes, ty: Type, forms: Forms) -> String {
    match ty {
        Type::Id(id) => {
            script.name(ty, forms).unwrap_or_else(|| in_place(script, &script.types.resolve.types[id].kind, forms))
        }
        Type::Bool => "boolean".into(),
        Type::Char | Type::String => "string".into(),
        Type::U64 | Type::S64 if forms == Forms::Accepted => "bigint | number".into(),
        Type::U64 | Type::S64 => "bigint".into(),
        _ => "number".into(),
    }
}

fn in_place(script: &ScriptTypes, kind: &TypeDefKind, forms: Forms) -> String {
    let part = |ty: &Type| reference(script, *ty, forms);
    let is_loose = forms == Forms::Accepted;
    let readonly = if is_loose { "readonly " } else { "" };
    match kind {
        TypeDefKind::Type(same) => part(same),
        TypeDefKind::Option(inner) => format!("{} | null{}", part(inner), if is_loose { " | undefined" } else { "" }),
        TypeDefKind::Tuple(tuple) => {
            format!("{readonly}[{}]", tuple.types.iter().map(part).collect::<Vec<_>>().join(", "))
        }
        TypeDefKind::List(ty) => {
            let item = part(ty);
            let array =
                if item.contains(' ') { format!("{readonly}({item})[]") } else { format!("{readonly}{item}[]") };
            let is_number =
                !matches!(script.types.unaliased(*ty), Type::Id(_) | Type::Bool | Type::Char | Type::String);
            if is_loose && is_number { format!("{array} | (ArrayBufferView & ArrayLike<{item}>)") } else { array }
        }
        _ => "never".into(),
    }
}

fn literal(types: &GameTypes, (ty, value): Part) -> Result<String> {
    let members = types.members(ty);
    let array = |items: Vec<String>| bracketed("[", &items, "]", INDENT);
    Ok(match types.literal(ty, value)? {
        Literal::Plain(value) => value.to_string(),
        Literal::Integer64(digits) => format!("{digits}n"),
        Literal::Char(letter) => quoted(&letter.to_string()),
        Literal::Text(text) => quoted(text),
        Literal::Record(fields) => {
            let field = |(name, part): (&&str, Part)| {
                Ok(format!("{}: {}", Dialect::JavaScript.name(name), literal(types, part)?))
            };
            bracketed("{ ", &members.iter().zip(fields).map(field).collect::<Result<Vec<_>>>()?, " }", INDENT)
        }
        Literal::Enum(case) | Literal::Variant(case, None) => quoted(members[case]),
        Literal::Variant(case, Some(part)) => {
            let fields = [format!("tag: {}", quoted(members[case])), format!("val: {}", literal(types, part)?)];
            bracketed("{ ", &fields, " }", INDENT)
        }
        Literal::Flags(set) => array(set.into_iter().map(|flag| quoted(members[flag])).collect()),
        Literal::Option(_, None) => "null".into(),
        Literal::Option(inner, Some(value)) => literal(types, (inner, value))?,
        Literal::List(items) | Literal::Tuple(items) => {
            array(items.into_iter().map(|item| literal(types, item)).collect::<Result<_>>()?)
        }
    })
}
