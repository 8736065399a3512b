//! Types and values in forms that a short program in any language can read. `docs/formats.md` specifies them.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::{
    Dialect, Interface, Type,
    numbering::{case_of, flag_bits, parts},
};

impl Interface {
    /// Its three types, each as [`Type::describe`] gives it.
    pub fn describe(&self) -> Value {
        let [setup, observation, command] = [&self.setup, &self.observation, &self.command].map(Type::describe);
        json!({ "setup": setup, "observation": observation, "command": command })
    }
}

impl Type {
    /// The type as JSON, with names as its values have them.
    pub fn describe(&self) -> Value {
        match self {
            Self::Bool => "bool".into(),
            Self::Integer { signed, bits } => format!("{}{bits}", if *signed { 's' } else { 'u' }).into(),
            Self::F32 => "f32".into(),
            Self::F64 => "f64".into(),
            Self::Char => "char".into(),
            Self::String => "string".into(),
            Self::Record(fields) => {
                let fields = fields.iter().map(|(name, ty)| json!([Dialect::Json.name(name), ty.describe()]));
                json!({ "record": fields.collect::<Value>() })
            }
            Self::Variant(cases) => {
                let cases = cases.iter().map(|(name, ty)| json!([name, ty.as_ref().map(Self::describe)]));
                json!({ "variant": cases.collect::<Value>() })
            }
            Self::Enum(names) => json!({ "enum": names }),
            Self::Flags(names) => json!({ "flags": names }),
            Self::Option(ty) => json!({ "option": ty.describe() }),
            Self::List(ty) => json!({ "list": ty.describe() }),
            Self::Tuple(types) => json!({ "tuple": types.iter().map(Self::describe).collect::<Value>() }),
        }
    }

    /// Appends a value that this type has read as words, each after a space.
    pub fn write_words(&self, value: &Value, out: &mut String) {
        let mut word = |word: &dyn std::fmt::Display| write!(out, " {word}").unwrap_or_default();
        match self {
            Self::Bool | Self::Enum(_) => word(&self.number_of(value)),
            Self::Integer { .. } => word(&integer(value)),
            Self::F32 | Self::F64 => word(value),
            Self::Char => word(&code_point(value)),
            Self::String => word(&text_word(value.as_str().unwrap_or_default())),
            Self::Flags(names) => word(&flag_bits(names, value)),
            Self::Option(_) if value.is_null() => word(&0),
            Self::Option(ty) => {
                word(&1);
                ty.write_words(value, out);
            }
            Self::Variant(cases) => {
                let (case, val) = case_of(cases, value);
                word(&case);
                cases[case].1.iter().for_each(|ty| ty.write_words(val, out));
            }
            Self::List(ty) => {
                word(&parts(value).count());
                parts(value).for_each(|item| ty.write_words(item, out));
            }
            Self::Record(fields) => fields.iter().zip(parts(value)).for_each(|((_, ty), it)| ty.write_words(it, out)),
            Self::Tuple(types) => types.iter().zip(parts(value)).for_each(|(ty, it)| ty.write_words(it, out)),
        }
    }

    /// Whether every value packs to the same number of bytes: it has no list and no string.
    pub fn has_fixed_size(&self) -> bool {
        match self {
            Self::String | Self::List(_) => false,
            Self::Option(ty) => ty.has_fixed_size(),
            Self::Record(fields) => fields.iter().all(|(_, ty)| ty.has_fixed_size()),
            Self::Variant(cases) => cases.iter().flat_map(|(_, ty)| ty).all(Self::has_fixed_size),
            Self::Tuple(types) => types.iter().all(Self::has_fixed_size),
            _ => true,
        }
    }

    /// A value of a type with a fixed size as little-endian bytes, with no padding.
    pub fn packed(&self, value: &Value) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(64);
        self.pack(value, &mut bytes);
        bytes
    }

    /// Null gives zeros.
    fn pack(&self, value: &Value, out: &mut Vec<u8>) {
        match self {
            Self::Bool => out.push((value == true).into()),
            &Self::Integer { bits, .. } => out.extend(&integer(value).to_le_bytes()[..bits as usize / 8]),
            Self::F32 => out.extend((value.as_f64().unwrap_or_default() as f32).to_le_bytes()),
            Self::F64 => out.extend(value.as_f64().unwrap_or_default().to_le_bytes()),
            Self::Char => out.extend(code_point(value).to_le_bytes()),
            Self::Enum(_) => out.extend((self.number_of(value) as u16).to_le_bytes()),
            Self::Flags(names) => out.extend(names.iter().map(|name| u8::from(parts(value).any(|it| it == name)))),
            Self::Option(ty) => {
                out.push((!value.is_null()).into());
                ty.pack(value, out);
            }
            Self::Variant(cases) => {
                let (chosen, val) = case_of(cases, value);
                out.extend((chosen as u16).to_le_bytes());
                for (case, (_, ty)) in cases.iter().enumerate() {
                    ty.iter().for_each(|ty| ty.pack(if case == chosen { val } else { &Value::Null }, out));
                }
            }
            Self::Record(fields) => fields.iter().zip(padded(value)).for_each(|((_, ty), it)| ty.pack(it, out)),
            Self::Tuple(types) => types.iter().zip(padded(value)).for_each(|(ty, it)| ty.pack(it, out)),
            Self::String | Self::List(_) => {}
        }
    }
}

/// A text as one word: `x`, and then its UTF-8 in hexadecimal.
pub fn text_word(text: &str) -> String {
    text.bytes().fold("x".into(), |word, byte| word + &format!("{byte:02x}"))
}

fn padded(value: &Value) -> impl Iterator<Item = &Value> {
    parts(value).chain(std::iter::repeat(&Value::Null))
}

fn integer(value: &Value) -> i128 {
    value.as_i64().map(i128::from).or_else(|| value.as_str()?.parse().ok()).unwrap_or_default()
}

fn code_point(value: &Value) -> u32 {
    value.as_str().and_then(|text| text.chars().next()).map_or(0, u32::from)
}
