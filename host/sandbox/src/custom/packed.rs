//! A value in one block of bytes, as it travels between components.
//!
//! Its parts follow each other without names, as little-endian 64-bit words:
//!
//! - a number, a `bool`, a `char` or flags: the bits that a core function takes for it;
//! - an enum, a variant, an option or a result: the index of its case, and then the case's value;
//! - a list: its length, and then its items;
//! - a string: its length, and then its UTF-8 bytes, which need not fill a word.

use std::cell::Cell;

use bout_values::{Dialect, Type};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Packed(Vec<u8>);

impl Packed {
    pub fn with_room(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    pub fn of_words(words: &[u64]) -> Self {
        Self(words.iter().flat_map(|word| word.to_le_bytes()).collect())
    }

    /// `json` must be of the type `ty`.
    pub fn from_json(json: &Value, ty: &Type) -> Self {
        let mut packed = Self::default();
        packed.push_json(json, ty);
        packed
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader(Cell::new(&self.0))
    }

    #[inline]
    pub fn push(&mut self, word: u64) {
        self.0.extend_from_slice(&word.to_le_bytes());
    }

    pub fn push_text(&mut self, text: &str) {
        self.push(text.len() as u64);
        self.0.extend_from_slice(text.as_bytes());
    }

    pub fn append(&mut self, value: &Self) {
        self.0.extend_from_slice(&value.0);
    }

    fn push_json(&mut self, json: &Value, ty: &Type) {
        let text = json.as_str().unwrap_or_default();
        let items = json.as_array().map_or(&[][..], Vec::as_slice);
        match ty {
            Type::Bool => self.push((json == true).into()),
            Type::Integer { signed: false, bits: 64 } => self.push(text.parse().unwrap_or_default()),
            Type::Integer { bits: 64, .. } => self.push(text.parse::<i64>().unwrap_or_default() as u64),
            Type::Integer { .. } => self.push((json.as_i64().unwrap_or_default() as u32).into()),
            Type::F32 => self.push((json.as_f64().unwrap_or_default() as f32).to_bits().into()),
            Type::F64 => self.push(json.as_f64().unwrap_or_default().to_bits()),
            Type::Char => self.push(text.chars().next().unwrap_or_default().into()),
            Type::String => self.push_text(text),
            Type::Enum(names) => self.push(names.iter().position(|name| name == text).unwrap_or_default() as u64),
            Type::Record(fields) => {
                fields.iter().for_each(|(name, ty)| self.push_json(&json[Dialect::Json.name(name)], ty));
            }
            Type::Variant(cases) => {
                let tag = &json["tag"];
                let index = cases.iter().position(|(name, _)| tag == name).unwrap_or_default();
                self.push(index as u64);
                cases[index].1.iter().for_each(|ty| self.push_json(&json["val"], ty));
            }
            Type::Option(_) if json.is_null() => self.push(0),
            Type::Option(ty) => {
                self.push(1);
                self.push_json(json, ty);
            }
            Type::List(ty) => {
                self.push(items.len() as u64);
                items.iter().for_each(|item| self.push_json(item, ty));
            }
            Type::Tuple(types) => items.iter().zip(types).for_each(|(item, ty)| self.push_json(item, ty)),
            Type::Flags(names) => {
                let set = names.iter().enumerate().filter(|&(_, name)| items.iter().any(|item| item == name));
                self.push(set.map(|(bit, _)| 1 << bit).sum());
            }
        }
    }
}

/// Takes the parts of a value in order. Each method must be given the type that comes next.
///
/// The position is in a cell, because serde lends a value only to be read.
pub(crate) struct Reader<'a>(Cell<&'a [u8]>);

impl<'a> Reader<'a> {
    #[inline]
    pub fn word(&self) -> u64 {
        let (word, rest) = self.0.get().split_first_chunk().unwrap_or((&[0; 8], &[]));
        self.0.set(rest);
        u64::from_le_bytes(*word)
    }

    pub fn text(&self) -> &'a str {
        let length = self.word() as usize;
        let (text, rest) = self.0.get().split_at_checked(length).unwrap_or_default();
        self.0.set(rest);
        str::from_utf8(text).unwrap_or_default()
    }

    pub fn value(&self, ty: &Type) -> Packed {
        let before = self.0.get();
        self.skip(ty);
        Packed(before[..before.len() - self.0.get().len()].into())
    }

    pub fn json(&self, ty: &Type) -> Value {
        serde_json::to_value(AsJson(self, ty)).unwrap_or_default()
    }

    pub fn json_text(&self, ty: &Type) -> String {
        serde_json::to_string(&AsJson(self, ty)).unwrap_or_default()
    }

    /// Integers are most of a value, and need no call.
    #[inline(always)]
    fn skip(&self, ty: &Type) {
        match ty {
            Type::Integer { .. } => _ = self.word(),
            _ => self.skip_other(ty),
        }
    }

    fn skip_other(&self, ty: &Type) {
        match ty {
            Type::String => _ = self.text(),
            Type::Record(fields) => fields.iter().for_each(|(_, ty)| self.skip(ty)),
            Type::Tuple(types) => types.iter().for_each(|ty| self.skip(ty)),
            Type::Variant(cases) => cases[self.word() as usize].1.iter().for_each(|ty| self.skip(ty)),
            Type::Option(ty) | Type::List(ty) => (0..self.word()).for_each(|_| self.skip(ty)),
            _ => _ = self.word(),
        }
    }
}

struct AsJson<'a, 'b>(&'a Reader<'b>, &'a Type);

impl Serialize for AsJson<'_, '_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(reader, ty) = *self;
        let part = |ty| AsJson(reader, ty);
        match ty {
            Type::Bool => out.serialize_bool(reader.word() != 0),
            Type::Integer { signed: false, bits: 64 } => out.collect_str(&reader.word()),
            Type::Integer { signed: true, bits: 64 } => out.collect_str(&(reader.word() as i64)),
            Type::Integer { signed: false, .. } => out.serialize_u32(reader.word() as u32),
            Type::Integer { signed: true, .. } => out.serialize_i32(reader.word() as i32),
            Type::F32 => out.serialize_f64(f32::from_bits(reader.word() as u32).into()),
            Type::F64 => out.serialize_f64(f64::from_bits(reader.word())),
            Type::Char => out.serialize_char(char::from_u32(reader.word() as u32).unwrap_or_default()),
            Type::String => out.serialize_str(reader.text()),
            Type::Enum(names) => out.serialize_str(&names[reader.word() as usize]),
            Type::Record(fields) => {
                out.collect_map(fields.iter().map(|(name, ty)| (Dialect::Json.name(name), part(ty))))
            }
            Type::Variant(cases) => {
                let (tag, ty) = &cases[reader.word() as usize];
                let mut variant = out.serialize_map(Some(2))?;
                variant.serialize_entry("tag", tag)?;
                variant.serialize_entry("val", &ty.as_ref().map(part))?;
                variant.end()
            }
            Type::Option(ty) => (reader.word() != 0).then(|| part(ty)).serialize(out),
            Type::List(ty) => out.collect_seq((0..reader.word()).map(|_| part(ty))),
            Type::Tuple(types) => out.collect_seq(types.iter().map(part)),
            Type::Flags(names) => {
                let bits = reader.word();
                out.collect_seq(names.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, name)| name))
            }
        }
    }
}
