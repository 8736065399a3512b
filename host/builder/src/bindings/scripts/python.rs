//! Type stubs for Python. Records are protocols, since the runtime makes its own classes.

use anyhow::Result;
use bout_values::{Dialect, GameWit};
use wit_parser::{Docs, Type, TypeDef, TypeDefKind, TypeId};

use super::{Forms, ScriptTypes};
use crate::bindings::game_types::{GameTypes, Literal, Part};
use crate::bindings::layout::{bracketed, doc_lines, hang, indent, paragraph, quoted};
use crate::bindings::{Files, Values};
use crate::{CustomGame, Role};

#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "True", "False", "None", "Any", "Literal", "NotRequired", "Protocol", "Sequence", "TypeAlias", "TypedDict",
    "SetupLike", "ObservationLike", "CommandLike",
];
/// In a class, a field with one of these names hides the built-in.
const BUILTINS: [&str; 7] = ["bool", "float", "int", "list", "property", "str", "tuple"];
const INDENT: &str = "    ";

pub fn files(wit: &GameWit, role: Role) -> Result<Files> {
    let has_more_forms =
        |types: &GameTypes, ty| !matches!(types.kind(ty), None | Some(TypeDefKind::Enum(_) | TypeDefKind::Option(_)));
    let script = ScriptTypes::new(GameTypes::new(wit, RESERVED), role, has_more_forms);
    let hides_builtin = |id| script.types.members(Type::Id(id)).iter().any(|name| BUILTINS.contains(name));
    let builtins = if script.types.declared().any(|(_, id, _)| hides_builtin(id)) { "builtins." } else { "" };
    let stubs = Stubs { script: &script, builtins };

    let mut body = String::new();
    for (name, id, definition) in script.types.declared() {
        body += &stubs.received(&name, id, definition);
        if script.loose.contains(&id) {
            body += &stubs.accepted(&name, id, definition);
        }
    }
    let mut text = paragraph(script.types.docs(), "#");
    text += &format!("# The types of {}, generated from its WIT. Do not edit.\n", wit.name);
    text += "# They are for editors only: import this module under `if TYPE_CHECKING`.\n\n";
    text += &imports(&body);
    let referee = (role == Role::Referee).then(|| ("bout/referee.pyi".into(), include_str!("referee.pyi").into()));
    Ok([("bout/game.pyi".into(), text + &body)].into_iter().chain(referee).collect())
}

pub fn values(game: &CustomGame) -> Result<Values> {
    let types = GameTypes::new(game.wit, RESERVED);
    Ok(vec![("example", hang(&literal(&types, (Type::Id(types.command), game.example))?, INDENT))])
}

fn imports(body: &str) -> String {
    let typing = [
        ("Any", "[Any]"),
        ("Literal", "Literal["),
        ("NotRequired", "NotRequired["),
        ("Protocol", "(Protocol)"),
        ("TypeAlias", ": TypeAlias"),
        ("TypedDict", "TypedDict("),
    ];
    let used: Vec<_> = typing.iter().filter(|(_, usage)| body.contains(usage)).map(|(name, _)| *name).collect();
    let if_used = |usage, line| if body.contains(usage) { line } else { "" };
    let builtins = if_used("builtins.", "import builtins\n");
    let sequence = if_used("Sequence[", "from collections.abc import Sequence\n");
    format!("{builtins}{sequence}from typing import {}\n", used.join(", "))
}

/// A field of a class or a key of a dict.
struct Member {
    name: String,
    ty: String,
    docs: Vec<String>,
    may_be_missing: bool,
}

struct Stubs<'a> {
    script: &'a ScriptTypes,
    /// What stands before the name of a built-in.
    builtins: &'static str,
}

impl Stubs<'_> {
    fn received(&self, name: &str, id: TypeId, definition: &TypeDef) -> String {
        let mut docs = doc_lines(&definition.docs);
        match &definition.kind {
            TypeDefKind::Record(_) => return self.protocol(name, &docs, &self.fields(definition, Forms::Received)),
            TypeDefKind::Variant(variant) => {
                let class = |case: &wit_parser::Case| case_class(name, &case.name);
                let classes = variant.cases.iter().map(|case| {
                    self.protocol(&class(case), &doc_lines(&case.docs), &self.tag_and_val(case, Forms::Received))
                });
                return classes.collect::<String>() + &alias(name, variant.cases.iter().map(class).collect(), &docs);
            }
            TypeDefKind::Enum(it) => docs.extend(it.cases.iter().filter_map(|it| described(&it.name, &it.docs))),
            TypeDefKind::Flags(it) => docs.extend(it.flags.iter().filter_map(|it| described(&it.name, &it.docs))),
            _ => {}
        }
        alias(name, vec![self.in_place(id, Forms::Received)], &docs)
    }

    fn accepted(&self, name: &str, id: TypeId, definition: &TypeDef) -> String {
        let (mut helpers, mut choices) = (String::new(), Vec::new());
        // A script's own object may hold the looser forms too, which the received class does not admit.
        let mut add_object_and_dict = |class: String, received: Vec<Member>, accepted: Vec<Member>| {
            let is_same = received.iter().zip(&accepted).all(|(a, b)| a.ty == b.ty);
            let helper = |form| format!("_{}_{form}", class.trim_start_matches('_'));
            if !is_same {
                helpers += &self.protocol(&helper("object"), &[], &accepted);
            }
            helpers += &typed_dict(&helper("dict"), &accepted);
            [if is_same { class.clone() } else { helper("object") }, helper("dict")]
        };
        match &definition.kind {
            TypeDefKind::Record(_) => {
                let [received, accepted] = [Forms::Received, Forms::Accepted].map(|it| self.fields(definition, it));
                choices.extend(add_object_and_dict(name.into(), received, accepted));
            }
            TypeDefKind::Variant(variant) => {
                for case in &variant.cases {
                    let [received, accepted] = [Forms::Received, Forms::Accepted].map(|it| self.tag_and_val(case, it));
                    let (tag, val) = (&accepted[0].ty, &accepted[1].ty);
                    choices.push(if case.ty.is_some() { format!("tuple[{tag}, {val}]") } else { tag.clone() });
                    choices.extend(add_object_and_dict(case_class(name, &case.name), received, accepted));
                }
            }
            _ => choices.push(self.in_place(id, Forms::Accepted)),
        }
        let docs = [format!("`{name}`, in any form that bout accepts.")];
        helpers + &alias(&self.reference(Type::Id(id), Forms::Accepted), choices, &docs)
    }

    fn member(&self, name: &str, ty: Type, docs: &Docs, forms: Forms) -> Member {
        let may_be_missing = matches!(self.script.types.kind(ty), Some(TypeDefKind::Option(_)));
        Member { name: name.into(), ty: self.reference(ty, forms), docs: doc_lines(docs), may_be_missing }
    }

    fn fields(&self, definition: &TypeDef, forms: Forms) -> Vec<Member> {
        let TypeDefKind::Record(record) = &definition.kind else { return Vec::new() };
        record.fields.iter().map(|field| self.member(&field.name, field.ty, &field.docs, forms)).collect()
    }

    fn tag_and_val(&self, case: &wit_parser::Case, forms: Forms) -> Vec<Member> {
        let plain = |name: &str, ty, may_be_missing| Member { name: name.into(), ty, docs: Vec::new(), may_be_missing };
        let val = case.ty.map(|ty| self.member("val", ty, &Docs::default(), forms));
        vec![plain("tag", one_of(&[&case.name]), false), val.unwrap_or_else(|| plain("val", "None".into(), true))]
    }

    /// Properties and not attributes, so that a named tuple or a frozen dataclass fits too.
    fn protocol(&self, name: &str, docs: &[String], members: &[Member]) -> String {
        let properties = members.iter().map(|Member { name, ty, docs, .. }| {
            let attribute = Dialect::Python.spellings(name).last().unwrap_or_default();
            let body =
                if docs.is_empty() { " ...\n".into() } else { format!("\n{}", indent(&docstring(docs), INDENT)) };
            format!("@{}property\ndef {attribute}(self) -> {ty}:{body}", self.builtins)
        });
        let body = docstring(docs) + if docs.is_empty() { "" } else { "\n" } + &properties.collect::<String>();
        format!("\nclass {name}(Protocol):\n{}", indent(&body, INDENT))
    }

    fn reference(&self, ty: Type, forms: Forms) -> String {
        let builtin = match ty {
            Type::Id(id) => return self.script.name(ty, forms).unwrap_or_else(|| self.in_place(id, forms)),
            Type::Bool => "bool",
            Type::F32 | Type::F64 => "float",
            Type::Char | Type::String => "str",
            _ => "int",
        };
        format!("{}{builtin}", self.builtins)
    }

    fn in_place(&self, id: TypeId, forms: Forms) -> String {
        let (types, builtins) = (&self.script.types, self.builtins);
        let part = |ty: &Type| self.reference(*ty, forms);
        let sequence = if forms == Forms::Accepted { "Sequence".into() } else { format!("{builtins}list") };
        match &types.resolve.types[id].kind {
            TypeDefKind::Type(same) => part(same),
            TypeDefKind::Enum(_) => one_of(&types.members(Type::Id(id))),
            TypeDefKind::Flags(_) => format!("{sequence}[{}]", one_of(&types.members(Type::Id(id)))),
            TypeDefKind::Option(inner) => format!("{} | None", part(inner)),
            TypeDefKind::List(item) => format!("{sequence}[{}]", part(item)),
            // A tuple arrives as a list, whose items have one type.
            TypeDefKind::Tuple(tuple) => {
                let items: Vec<_> = tuple.types.iter().map(|&ty| self.reference(ty, Forms::Received)).collect();
                let item = items.first().filter(|first| items.iter().all(|item| item == *first));
                let list = format!("{builtins}list[{}]", item.map_or("Any", String::as_str));
                let exact = || tuple.types.iter().map(part).collect::<Vec<_>>().join(", ");
                if forms == Forms::Accepted { format!("{builtins}tuple[{}] | {list}", exact()) } else { list }
            }
            _ => "None".into(),
        }
    }
}

/// No name of a game's type contains an underscore.
fn case_class(variant: &str, case: &str) -> String {
    format!("_{variant}__{}", case.replace('-', "_"))
}

fn one_of(names: &[&str]) -> String {
    format!("Literal[{}]", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "))
}

fn described(name: &str, docs: &Docs) -> Option<String> {
    let lines = doc_lines(docs);
    (!lines.is_empty()).then(|| format!("- `{name}`: {}", lines.join(" ")))
}

fn docstring(lines: &[String]) -> String {
    let text = lines.join("\n").replace('\\', "\\\\").replace('"', "\\\"");
    match lines.len() {
        0 => String::new(),
        1 => format!("\"\"\"{text}\"\"\"\n"),
        _ => format!("\"\"\"{text}\n\"\"\"\n"),
    }
}

fn alias(name: &str, choices: Vec<String>, docs: &[String]) -> String {
    let union = match choices.len() {
        ..=3 => choices.join(" | "),
        _ => format!("(\n{INDENT}{}\n)", choices.join(&format!("\n{INDENT}| "))),
    };
    format!("\n{name}: TypeAlias = {union}\n{}", docstring(docs))
}

/// As a call, since a key may be a keyword.
fn typed_dict(name: &str, members: &[Member]) -> String {
    let keys = members.iter().map(|Member { name, ty, may_be_missing, .. }| {
        let key = quoted(&Dialect::Python.name(name));
        if *may_be_missing { format!("{key}: NotRequired[{ty}]") } else { format!("{key}: {ty}") }
    });
    format!("\n{name} = TypedDict(\"{name}\", {})\n", bracketed("{", &keys.collect::<Vec<_>>(), "}", INDENT))
}

fn literal(types: &GameTypes, (ty, value): Part) -> Result<String> {
    let members = types.members(ty);
    let each = |parts: Vec<Part>| parts.into_iter().map(|part| literal(types, part)).collect::<Result<Vec<_>>>();
    Ok(match types.literal(ty, value)? {
        Literal::Plain(serde_json::Value::Bool(is_true)) => if *is_true { "True" } else { "False" }.into(),
        Literal::Plain(number) => number.to_string(),
        Literal::Integer64(digits) => digits.into(),
        Literal::Char(letter) => quoted(&letter.to_string()),
        Literal::Text(text) => quoted(text),
        Literal::Record(fields) => {
            let field = |(name, part): (&&str, Part)| {
                Ok(format!("\"{}\": {}", Dialect::Python.name(name), literal(types, part)?))
            };
            bracketed("{", &members.iter().zip(fields).map(field).collect::<Result<Vec<_>>>()?, "}", INDENT)
        }
        Literal::Enum(case) | Literal::Variant(case, None) => quoted(members[case]),
        // mypy can't tell which of several tuples a nested literal is for, but it can tell dicts apart.
        Literal::Variant(case, Some(part)) if types.kind(part.0).is_some() => {
            let items = [format!("\"tag\": {}", quoted(members[case])), format!("\"val\": {}", literal(types, part)?)];
            bracketed("{", &items, "}", INDENT)
        }
        Literal::Variant(case, Some(part)) => {
            bracketed("(", &[quoted(members[case]), literal(types, part)?], ")", INDENT)
        }
        Literal::Flags(set) => {
            bracketed("[", &set.into_iter().map(|flag| quoted(members[flag])).collect::<Vec<_>>(), "]", INDENT)
        }
        Literal::Option(_, None) => "None".into(),
        Literal::Option(inner, Some(value)) => literal(types, (inner, value))?,
        Literal::List(items) => bracketed("[", &each(items)?, "]", INDENT),
        Literal::Tuple(items) if items.len() == 1 => format!("({},)", each(items)?.concat()),
        Literal::Tuple(items) => bracketed("(", &each(items)?, ")", INDENT),
    })
}
