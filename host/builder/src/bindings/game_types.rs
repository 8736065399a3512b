//! A game's types under names that a language can use.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use bout_values::GameWit;
use heck::ToUpperCamelCase;
use serde_json::Value;
use wit_parser::{
    Docs, Field, Function, InterfaceId, LiveTypes, Record, Resolve, Type, TypeDef, TypeDefKind, TypeId, TypeOwner,
};

/// The starters and the guides name these, so another type gives way to them.
const FIXED_NAMES: [&str; 4] = ["setup", "observation", "command", "rules"];

pub struct GameTypes {
    /// A copy of the game's. Its names differ from each other in UpperCamelCase too.
    pub resolve: Resolve,
    pub interface: InterfaceId,
    pub setup: TypeId,
    pub observation: TypeId,
    pub command: TypeId,
    /// In UpperCamelCase, the reserved ones included.
    taken: Names,
    /// The types before any renaming, under the same ids. A value in JSON has these names.
    given: Resolve,
}

/// Names in UpperCamelCase.
#[derive(Default)]
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| name.to_owned()).collect())
    }

    /// Adds `-word` to a WIT name until it is free after each of `prefixes`.
    pub fn claim(&mut self, prefixes: &[&str], name: &str, word: &str) -> String {
        let spellings = |name: &str| prefixes.iter().map(|it| format!("{it}{}", camel(name))).collect::<Vec<_>>();
        let mut name = name.to_owned();
        while spellings(&name).iter().any(|spelling| self.0.contains(spelling)) {
            name = format!("{name}-{word}");
        }
        self.0.extend(spellings(&name));
        name
    }
}

impl GameTypes {
    /// A type that would have one of the `reserved` names gets "Type" after it.
    pub fn new(wit: &GameWit, reserved: &[&str]) -> Self {
        let (mut resolve, mut taken) = (wit.resolve.clone(), Names::of(reserved));
        let interface = &mut resolve.interfaces[wit.interface];
        let [setup, observation, command] = ["setup", "observation", "command"].map(|name| interface.types[name]);

        // The WIT may spell a parameter's type in any way that has the same structure.
        interface.functions["start"].params[0].ty = Type::Id(setup);
        interface.functions["observe"].params[0].ty = Type::Id(observation);
        interface.functions["observe"].result = Some(Type::Id(command));

        let is_fixed = |name: &str| FIXED_NAMES.contains(&name);
        taken.0.extend(interface.types.keys().filter(|name| is_fixed(name)).map(|name| camel(name)));
        let mut rename = |(name, id): (String, TypeId)| {
            let name = if is_fixed(&name) { name } else { taken.claim(&[""], &name, "type") };
            resolve.types[id].name = Some(name.clone());
            (name, id)
        };
        interface.types = std::mem::take(&mut interface.types).into_iter().map(&mut rename).collect();
        Self { resolve, interface: wit.interface, setup, observation, command, taken, given: wit.resolve.clone() }
    }

    /// Makes the names of each type's members distinct. In a language where a case is a constant of the whole package,
    /// `prefixes` are what may stand before its type's name. `is_keyword` gets the WIT's word for the kind of type, and
    /// the member's name.
    pub fn rename_members(&mut self, prefixes: &[&str], is_keyword: fn(&str, &str) -> bool) {
        for (name, &id) in &self.resolve.interfaces[self.interface].types.clone() {
            let kind = &mut self.resolve.types[id].kind;
            let (kind_name, is_record) = (kind.as_str(), matches!(kind, TypeDefKind::Record(_)));
            let word = if is_record { "field" } else { "case" };
            let prefixes: Vec<_> = prefixes.iter().map(|prefix| format!("{prefix}{}", camel(name))).collect();
            let prefixes: Vec<_> = prefixes.iter().map(String::as_str).collect();
            let mut own = Names::default();
            for (member, _) in members_mut(kind) {
                if is_keyword(kind_name, &member.to_lowercase()) {
                    *member = format!("{member}-{word}");
                }
                *member = match is_record || prefixes.is_empty() {
                    true => own.claim(&[""], member, word),
                    false => self.taken.claim(&prefixes, member, word),
                };
            }
        }
    }

    /// The fields are `f0`, `f1` and so on. `is_chosen` gets a tuple's id and size.
    pub fn make_records_of_tuples(&mut self, is_chosen: impl Fn(TypeId, usize) -> bool) {
        for (id, definition) in self.resolve.types.iter_mut() {
            let TypeDefKind::Tuple(tuple) = &definition.kind else { continue };
            if !is_chosen(id, tuple.types.len()) {
                continue;
            }
            let span = definition.span;
            let field = |(index, &ty)| Field { name: format!("f{index}"), ty, docs: Docs::default(), span };
            let fields = tuple.types.iter().enumerate().map(field).collect();
            definition.kind = TypeDefKind::Record(Record { fields });
            if definition.name.is_none() {
                let name = self.taken.claim(&[""], "long-tuple", "type");
                (definition.name, definition.owner) = (Some(name.clone()), TypeOwner::Interface(self.interface));
                let declared = &mut self.resolve.interfaces[self.interface].types;
                declared.insert(name, id);
                declared.sort_by_cached_key(|_, &id| id);
            }
        }
    }

    /// For a generator that copies doc comments as they are.
    pub fn rewrite_docs(&mut self, lines: fn(&Docs) -> Vec<String>) {
        for (_, definition) in self.resolve.types.iter_mut() {
            let of_members = members_mut(&mut definition.kind).into_iter().map(|(_, docs)| docs);
            for docs in of_members.chain([&mut definition.docs]) {
                docs.contents = Some(lines(docs).join("\n")).filter(|text| !text.is_empty());
            }
        }
    }

    /// Each comes after the types that it uses.
    pub fn declared(&self) -> impl Iterator<Item = (String, TypeId, &TypeDef)> {
        let types = self.resolve.interfaces[self.interface].types.iter();
        types.map(|(name, &id)| (camel(name), id, &self.resolve.types[id]))
    }

    /// The sizes of the tuples that the game uses.
    pub fn tuple_sizes(&self) -> BTreeSet<usize> {
        let mut live = LiveTypes::default();
        live.add_interface(&self.resolve, self.interface);
        let size =
            |id| if let TypeDefKind::Tuple(it) = &self.resolve.types[id].kind { Some(it.types.len()) } else { None };
        live.iter().filter_map(size).collect()
    }

    pub fn function(&self, name: &str) -> &Function {
        &self.resolve.interfaces[self.interface].functions[name]
    }

    pub fn docs(&self) -> &Docs {
        &self.resolve.interfaces[self.interface].docs
    }

    /// None for a type that is written in place.
    pub fn name(&self, ty: Type) -> Option<String> {
        let Type::Id(id) = ty else { return None };
        self.resolve.types[id].name.as_deref().map(camel)
    }

    /// The name of a type that a generator adds, such as "CommandTag".
    pub fn companion(&self, name: &str, suffix: &str) -> String {
        let name = format!("{name}{suffix}");
        if self.declared().any(|(declared, ..)| declared == name) { name + "_" } else { name }
    }

    /// The type that aliases lead to.
    pub fn unaliased(&self, mut ty: Type) -> Type {
        while let Type::Id(id) = ty
            && let TypeDefKind::Type(same) = self.resolve.types[id].kind
        {
            ty = same;
        }
        ty
    }

    /// Looks through aliases. None for a primitive type.
    pub fn kind(&self, ty: Type) -> Option<&TypeDefKind> {
        let Type::Id(id) = self.unaliased(ty) else { return None };
        Some(&self.resolve.types[id].kind)
    }

    /// One level of a value that is in the host's JSON form.
    pub fn literal<'a>(&'a self, ty: Type, value: &'a Value) -> Result<Literal<'a>> {
        let wrong = || format!("the example's {value} does not have its type");
        let items = || value.as_array().with_context(wrong);
        let ty = self.unaliased(ty);
        let kind = if let Type::Id(id) = ty { Some(&self.given.types[id].kind) } else { None };
        Ok(match kind {
            None => match (ty, value) {
                (Type::String, Value::String(text)) => Literal::Text(text),
                (Type::Char, Value::String(text)) => Literal::Char(text.chars().next().with_context(wrong)?),
                (Type::U64 | Type::S64, Value::String(digits)) => Literal::Integer64(digits),
                _ => Literal::Plain(value),
            },
            Some(TypeDefKind::Record(record)) => {
                let field = |it: &'a Field| (it.ty, &value[it.name.replace('-', "_")]);
                Literal::Record(record.fields.iter().map(field).collect())
            }
            Some(TypeDefKind::Enum(names)) => {
                Literal::Enum(names.cases.iter().position(|case| *value == case.name).with_context(wrong)?)
            }
            Some(TypeDefKind::Variant(variant)) => {
                let index = variant.cases.iter().position(|case| value["tag"] == case.name).with_context(wrong)?;
                Literal::Variant(index, variant.cases[index].ty.map(|ty| (ty, &value["val"])))
            }
            Some(TypeDefKind::Flags(flags)) => {
                let set = items()?;
                let is_set = |index: &usize| set.iter().any(|name| *name == flags.flags[*index].name);
                Literal::Flags((0..flags.flags.len()).filter(is_set).collect())
            }
            Some(&TypeDefKind::Option(inner)) => Literal::Option(inner, (!value.is_null()).then_some(value)),
            Some(&TypeDefKind::List(item)) => Literal::List(items()?.iter().map(|value| (item, value)).collect()),
            Some(TypeDefKind::Tuple(tuple)) => {
                let parts = tuple.types.iter().copied().zip(items()?).collect();
                if matches!(self.kind(ty), Some(TypeDefKind::Record(_))) {
                    Literal::Record(parts)
                } else {
                    Literal::Tuple(parts)
                }
            }
            Some(_) => bail!(wrong()),
        })
    }

    /// The names of a record's fields, or of the cases or flags of another type, as the WIT spells them.
    pub fn members(&self, ty: Type) -> Vec<&str> {
        match self.kind(ty) {
            Some(TypeDefKind::Record(it)) => it.fields.iter().map(|field| field.name.as_str()).collect(),
            Some(TypeDefKind::Enum(it)) => it.cases.iter().map(|case| case.name.as_str()).collect(),
            Some(TypeDefKind::Variant(it)) => it.cases.iter().map(|case| case.name.as_str()).collect(),
            Some(TypeDefKind::Flags(it)) => it.flags.iter().map(|flag| flag.name.as_str()).collect(),
            _ => Vec::new(),
        }
    }
}

pub type Part<'a> = (Type, &'a Value);

/// Fields, cases and flags are in the order of [`GameTypes::members`].
pub enum Literal<'a> {
    /// A boolean, a float or an integer of up to 32 bits.
    Plain(&'a Value),
    Integer64(&'a str),
    Char(char),
    Text(&'a str),
    Record(Vec<Part<'a>>),
    Enum(usize),
    Variant(usize, Option<Part<'a>>),
    Flags(Vec<usize>),
    Option(Type, Option<&'a Value>),
    List(Vec<Part<'a>>),
    Tuple(Vec<Part<'a>>),
}

fn members_mut(kind: &mut TypeDefKind) -> Vec<(&mut String, &mut Docs)> {
    match kind {
        TypeDefKind::Record(it) => it.fields.iter_mut().map(|it| (&mut it.name, &mut it.docs)).collect(),
        TypeDefKind::Enum(it) => it.cases.iter_mut().map(|it| (&mut it.name, &mut it.docs)).collect(),
        TypeDefKind::Variant(it) => it.cases.iter_mut().map(|it| (&mut it.name, &mut it.docs)).collect(),
        TypeDefKind::Flags(it) => it.flags.iter_mut().map(|it| (&mut it.name, &mut it.docs)).collect(),
        _ => Vec::new(),
    }
}

/// The types that a type is made of.
pub fn parts(kind: &TypeDefKind) -> Vec<Type> {
    match kind {
        TypeDefKind::Record(record) => record.fields.iter().map(|field| field.ty).collect(),
        TypeDefKind::Variant(variant) => variant.cases.iter().filter_map(|case| case.ty).collect(),
        TypeDefKind::Tuple(tuple) => tuple.types.clone(),
        TypeDefKind::Type(part) | TypeDefKind::Option(part) | TypeDefKind::List(part) => vec![*part],
        _ => Vec::new(),
    }
}

pub fn camel(wit_name: &str) -> String {
    wit_name.to_upper_camel_case()
}
