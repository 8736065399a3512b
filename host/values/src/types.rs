//! The WIT types that a game may use.

use std::ops::RangeInclusive;

use wit_parser::{Resolve, TypeDefKind};

/// A few lines of WIT can name a type that is exponentially large once its parts are written out.
const MAX_PARTS: usize = 10_000;
const MAX_DEPTH: usize = 24;
const MAX_FLAGS: usize = 32;

/// Names are spelled as in the WIT.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    Integer { signed: bool, bits: u32 },
    F32,
    F64,
    Char,
    String,
    Record(Vec<(String, Type)>),
    Enum(Vec<String>),
    Variant(Vec<(String, Option<Type>)>),
    Option(Box<Type>),
    List(Box<Type>),
    Tuple(Vec<Type>),
    Flags(Vec<String>),
}

/// What a game's bots are told, and what they answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interface {
    pub setup: Type,
    pub observation: Type,
    pub command: Type,
}

impl Interface {
    /// Reads the interface `name` from the text of one WIT package.
    pub fn parse(wit: &str, name: &str) -> Result<Self, String> {
        let mut resolve = Resolve::new();
        let package = resolve.push_str("game.wit", wit).map_err(|error| format!("{error:#}"))?;
        let interface = resolve.packages[package].interfaces.get(name);
        let interface = &resolve.interfaces[*interface.ok_or_else(|| format!("it has no interface {name}"))?];
        let named = |wanted: &str| {
            let id = interface.types.get(wanted).ok_or_else(|| format!("{name} has no type `{wanted}`"))?;
            convert(&resolve, wit_parser::Type::Id(*id)).map_err(|cause| format!("the type `{wanted}` {cause}"))
        };
        Ok(Self { setup: named("setup")?, observation: named("observation")?, command: named("command")? })
    }
}

/// An error reads on from the type's name.
pub fn convert(resolve: &Resolve, wit: wit_parser::Type) -> Result<Type, String> {
    Converter { resolve, parts: 0 }.convert(wit, 0)
}

pub(crate) fn range(signed: bool, bits: u32) -> RangeInclusive<i128> {
    if signed { -(1 << (bits - 1))..=(1 << (bits - 1)) - 1 } else { 0..=(1 << bits) - 1 }
}

struct Converter<'a> {
    resolve: &'a Resolve,
    parts: usize,
}

impl Converter<'_> {
    fn convert(&mut self, wit: wit_parser::Type, depth: usize) -> Result<Type, String> {
        use wit_parser::Type as Wit;
        self.parts += 1;
        if self.parts > MAX_PARTS || depth > MAX_DEPTH {
            return Err(format!("has over {MAX_PARTS} parts or over {MAX_DEPTH} levels; make it simpler"));
        }
        let integer = |signed, bits| Type::Integer { signed, bits };
        Ok(match wit {
            Wit::Bool => Type::Bool,
            Wit::U8 => integer(false, 8),
            Wit::U16 => integer(false, 16),
            Wit::U32 => integer(false, 32),
            Wit::U64 => integer(false, 64),
            Wit::S8 => integer(true, 8),
            Wit::S16 => integer(true, 16),
            Wit::S32 => integer(true, 32),
            Wit::S64 => integer(true, 64),
            Wit::F32 => Type::F32,
            Wit::F64 => Type::F64,
            Wit::Char => Type::Char,
            Wit::String => Type::String,
            Wit::ErrorContext => return Err(unsupported("error-context")),
            Wit::Id(id) => self.convert_defined(&self.resolve.types[id].kind, depth + 1)?,
        })
    }

    fn convert_defined(&mut self, kind: &TypeDefKind, depth: usize) -> Result<Type, String> {
        let mut part = |wit: wit_parser::Type| self.convert(wit, depth);
        Ok(match kind {
            TypeDefKind::Type(same) => part(*same)?,
            TypeDefKind::Record(wit_parser::Record { fields }) if fields.is_empty() => return Err(empty("record")),
            TypeDefKind::Tuple(tuple) if tuple.types.is_empty() => return Err(empty("tuple")),
            TypeDefKind::Flags(flags) if !(1..=MAX_FLAGS).contains(&flags.flags.len()) => {
                return Err(format!(
                    "has flags with {} names, and a component allows 1 to {MAX_FLAGS}",
                    flags.flags.len()
                ));
            }
            TypeDefKind::Record(record) => {
                let fields = record.fields.iter().map(|field| Ok((field.name.clone(), part(field.ty)?)));
                Type::Record(fields.collect::<Result<_, String>>()?)
            }
            TypeDefKind::Enum(names) => Type::Enum(names.cases.iter().map(|case| case.name.clone()).collect()),
            TypeDefKind::Variant(variant) => {
                let cases =
                    variant.cases.iter().map(|case| Ok((case.name.clone(), case.ty.map(&mut part).transpose()?)));
                Type::Variant(cases.collect::<Result<_, String>>()?)
            }
            TypeDefKind::Option(inner) => match part(*inner)? {
                Type::Option(_) => return Err(unsupported("option of an option")),
                inner => Type::Option(Box::new(inner)),
            },
            TypeDefKind::List(item) => Type::List(Box::new(part(*item)?)),
            TypeDefKind::Tuple(tuple) => Type::Tuple(tuple.types.iter().map(|ty| part(*ty)).collect::<Result<_, _>>()?),
            TypeDefKind::Flags(flags) => Type::Flags(flags.flags.iter().map(|flag| flag.name.clone()).collect()),
            other => return Err(unsupported(other.as_str())),
        })
    }
}

fn empty(what: &str) -> String {
    format!("has an empty {what}, which a component does not allow; give it a field")
}

fn unsupported(what: &str) -> String {
    format!("uses the kind of type \"{what}\", which scripts have no form for; use a record, a variant or a list")
}
