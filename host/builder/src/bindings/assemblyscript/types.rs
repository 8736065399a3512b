//! How a game's types are spelled and declared in AssemblyScript.

use std::collections::BTreeSet;

use bout_values::GameWit;
use heck::ToLowerCamelCase;
use wit_parser::{Docs, Type, TypeDefKind, TypeId, Variant};

use crate::bindings::game_types::{GameTypes, Names, camel};
use crate::bindings::layout::{indent, js_doc};

pub const INDENT: &str = "  ";

/// What the generated files and the starter use themselves.
const RESERVED: &[&str] = &["Array", "Bot", "Box", "Error", "Mine", "Rng", "String", "Object", "Infinity"];

/// Not allowed as the name of a parameter or a member.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "arguments", "await", "break", "case", "catch", "class", "const", "constructor", "continue", "debugger", "default",
    "delete", "do", "else", "enum", "eval", "export", "extends", "false", "finally", "for", "function", "if",
    "implements", "import", "in", "instanceof", "interface", "let", "new", "null", "override", "package", "private",
    "protected", "prototype", "public", "readonly", "return", "static", "super", "switch", "this", "throw", "true",
    "try", "typeof", "var", "void", "while", "with", "yield",
];

pub struct Spelling {
    pub types: GameTypes,
    tuple_sizes: BTreeSet<usize>,
}

impl Spelling {
    pub fn new(wit: &GameWit) -> Self {
        let types = GameTypes::new(wit, RESERVED);
        Self { tuple_sizes: types.tuple_sizes(), types }
    }

    /// Every type in `bout/game`.
    pub fn exported(&self) -> Vec<String> {
        let tuples = self.tuple_sizes.iter().map(|&size| self.tuple_class(size));
        self.types.declared().map(|(name, ..)| name).chain(tuples).chain(["Bot".into(), "Box".into()]).collect()
    }

    pub fn declarations(&self) -> String {
        let declared = self.types.declared().map(|(name, id, it)| self.declaration(&name, id, &js_doc(&it.docs)));
        let tuples = self.tuple_sizes.iter().map(|&size| {
            let parameters: Vec<_> = (0..size).map(|index| format!("T{index}")).collect();
            let items = (0..size).map(|index| format!("public item{index}: T{index},\n")).collect();
            class(&format!("{}<{}>", self.tuple_class(size), parameters.join(", ")), items)
        });
        declared.chain(tuples).map(|text| format!("\n{text}")).collect()
    }

    fn declaration(&self, name: &str, id: TypeId, docs: &str) -> String {
        let ty = Type::Id(id);
        let body = match &self.types.resolve.types[id].kind {
            TypeDefKind::Record(record) => {
                let fields = record.fields.iter().zip(self.members(ty));
                let fields =
                    fields.map(|(it, name)| format!("{}public {name}: {},\n", js_doc(&it.docs), self.of(it.ty)));
                class(name, fields.collect())
            }
            TypeDefKind::Enum(it) => self.enumeration(name, ty, it.cases.iter().map(|case| &case.docs)),
            TypeDefKind::Flags(it) => self.enumeration(name, ty, it.flags.iter().map(|flag| &flag.docs)),
            TypeDefKind::Variant(variant) => return self.variant(name, ty, variant, docs),
            kind => format!("export type {name} = {};\n", self.in_place(kind, &|ty| self.of(ty))),
        };
        format!("{docs}{body}")
    }

    fn enumeration<'a>(&self, name: &str, ty: Type, docs: impl Iterator<Item = &'a Docs>) -> String {
        let is_flags = matches!(self.types.kind(ty), Some(TypeDefKind::Flags(_)));
        let constants = docs.zip(self.constants(ty)).enumerate().map(|(index, (docs, constant))| {
            format!("{}{constant} = {}{index},\n", js_doc(docs), if is_flags { "1 << " } else { "" })
        });
        format!("export enum {name} {{\n{}}}\n", indent(&constants.collect::<String>(), INDENT))
    }

    fn variant(&self, name: &str, ty: Type, variant: &Variant, docs: &str) -> String {
        let tags = self.types.companion(name, "Tag");
        let (mut slots, mut methods) = (String::new(), String::new());
        for ((case, maker), constant) in variant.cases.iter().zip(self.members(ty)).zip(self.constants(ty)) {
            let (docs, new) = (js_doc(&case.docs), format!("new {name}({tags}.{constant})"));
            let Some(payload) = case.ty else {
                methods += &format!("\n{docs}static {maker}(): {name} {{\n  return {new};\n}}\n");
                continue;
            };
            let (slot, held) = (format!("_{maker}"), self.of(payload));
            slots += &format!("private {slot}: {held} = {};\n", self.zero(payload));
            methods += &format!(
                "\n{docs}static {maker}(value: {held}): {name} {{\n  const made = {new};\n  made.{slot} = value;\n  \
                 return made;\n}}\n\n\
                 /** The value of this case. It crashes for another case. */\nget as{constant}(): {held} {{\n  \
                 if (this.tag != {tags}.{constant}) throw new Error(\"this {name} is not a {constant}; check its tag\");\n  \
                 return this.{slot};\n}}\n"
            );
        }
        let gap = if slots.is_empty() { "" } else { "\n" };
        let body = indent(&format!("{slots}{gap}private constructor(readonly tag: {tags}) {{}}\n{methods}"), INDENT);
        let tags = self.enumeration(&tags, ty, variant.cases.iter().map(|case| &case.docs));
        format!("{tags}\n{docs}export class {name} {{\n{body}}}\n")
    }

    /// The names of an enum's cases, of flags, or of a variant's tags.
    pub fn constants(&self, ty: Type) -> Vec<String> {
        let mut taken = Names::default();
        self.types.members(ty).iter().map(|name| camel(&taken.claim(&[""], name, "case"))).collect()
    }

    /// The names of a record's fields, or of the functions that make a variant's cases.
    pub fn members(&self, ty: Type) -> Vec<String> {
        let escaped = |name: String| if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name };
        self.constants(ty).iter().map(|name| escaped(name.to_lower_camel_case())).collect()
    }

    /// As the WIT names it.
    fn of(&self, ty: Type) -> String {
        self.types.name(ty).unwrap_or_else(|| self.spell(ty, &|part| self.of(part)))
    }

    /// Without aliases, which can't stand for a class in an expression.
    pub fn unaliased(&self, ty: Type) -> String {
        let ty = self.types.unaliased(ty);
        match self.types.kind(ty) {
            Some(TypeDefKind::Record(_) | TypeDefKind::Variant(_) | TypeDefKind::Enum(_) | TypeDefKind::Flags(_)) => {
                self.of(ty)
            }
            _ => self.spell(ty, &|part| self.unaliased(part)),
        }
    }

    fn spell(&self, ty: Type, part: &dyn Fn(Type) -> String) -> String {
        let primitive = match ty {
            Type::Id(id) => return self.in_place(&self.types.resolve.types[id].kind, part),
            Type::Bool => "bool",
            Type::U8 => "u8",
            Type::U16 => "u16",
            Type::U32 => "u32",
            Type::U64 => "u64",
            Type::S8 => "i8",
            Type::S16 => "i16",
            Type::S32 | Type::Char | Type::ErrorContext => "i32",
            Type::S64 => "i64",
            Type::F32 => "f32",
            Type::F64 => "f64",
            Type::String => "string",
        };
        primitive.into()
    }

    fn in_place(&self, kind: &TypeDefKind, part: &dyn Fn(Type) -> String) -> String {
        match *kind {
            TypeDefKind::Type(same) => part(same),
            TypeDefKind::List(item) => format!("Array<{}>", part(item)),
            TypeDefKind::Option(inner) if self.is_object(inner) => format!("{} | null", part(inner)),
            TypeDefKind::Option(inner) => format!("Box<{}> | null", part(inner)),
            TypeDefKind::Tuple(ref tuple) => {
                let items: Vec<_> = tuple.types.iter().map(|&item| part(item)).collect();
                format!("{}<{}>", self.tuple_class(items.len()), items.join(", "))
            }
            _ => "void".into(),
        }
    }

    fn tuple_class(&self, size: usize) -> String {
        self.types.companion("Tuple", &size.to_string())
    }

    pub fn is_object(&self, ty: Type) -> bool {
        match self.types.kind(ty) {
            Some(kind) => !matches!(kind, TypeDefKind::Enum(_) | TypeDefKind::Flags(_)),
            None => self.types.unaliased(ty) == Type::String,
        }
    }

    /// The value of an option of `inner` that is there.
    pub fn some(&self, inner: Type, value: &str) -> String {
        if self.is_object(inner) { value.into() } else { format!("new Box<{}>({value})", self.unaliased(inner)) }
    }

    /// What a variable holds until it is set.
    pub fn zero(&self, ty: Type) -> String {
        match self.types.unaliased(ty) {
            _ if self.is_object(ty) => format!("changetype<{}>(0)", self.unaliased(ty)),
            Type::Bool => "false".into(),
            _ => "0".into(),
        }
    }
}

fn class(name: &str, fields: String) -> String {
    format!("export class {name} {{\n  constructor(\n{}  ) {{}}\n}}\n", indent(&fields, &INDENT.repeat(2)))
}
