//! A value of a custom game, in the form in which it arrived. It is converted only if its receiver needs the other.

use std::borrow::Cow;

use bout_values::{Dialect, Type};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::Value;
use wasmtime::component::Val;

/// What every part of a value counts towards its size, beside its text and its names.
const PART_BYTES: usize = 4;

/// It is of its type, and its floats are finite.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    /// From a component.
    Wasm(Val),
    /// From a script or a record, in the form of [`Dialect::Json`].
    Json(Value),
}

impl Datum {
    pub fn json(&self) -> Cow<'_, Value> {
        match self {
            Self::Wasm(val) => Cow::Owned(to_json(val)),
            Self::Json(json) => Cow::Borrowed(json),
        }
    }

    /// Both forms of a value give the same text.
    pub fn text(&self) -> String {
        match self {
            Self::Wasm(val) => serde_json::to_string(&AsJson(val)).unwrap_or_default(),
            Self::Json(json) => json.to_string(),
        }
    }

    pub fn val(&self, ty: &Type) -> Cow<'_, Val> {
        match self {
            Self::Wasm(val) => Cow::Borrowed(val),
            Self::Json(json) => Cow::Owned(to_val(json, ty)),
        }
    }
}

/// About the value's length as JSON, and the same on every machine. None if it has a float that is not finite.
pub(super) fn size(val: &Val) -> Option<usize> {
    let inner = match val {
        Val::Float32(number) if !number.is_finite() => return None,
        Val::Float64(number) if !number.is_finite() => return None,
        Val::String(text) | Val::Enum(text) | Val::Variant(text, None) => text.len(),
        Val::List(items) | Val::Tuple(items) => items.iter().map(size).sum::<Option<_>>()?,
        Val::Record(fields) => fields.iter().map(|(name, val)| Some(name.len() + size(val)?)).sum::<Option<_>>()?,
        Val::Variant(name, Some(val)) => name.len() + size(val)?,
        Val::Option(Some(val)) | Val::Result(Ok(Some(val)) | Err(Some(val))) => size(val)?,
        Val::Flags(names) => names.iter().map(|name| PART_BYTES + name.len()).sum(),
        _ => 0,
    };
    Some(PART_BYTES + inner)
}

/// wasmtime's own limit on what it copies out of a guest. That counts the host's bytes, so it is set above anything that
/// a value of this [`size`] can take, and never decides.
pub(super) const fn copy_limit(size: usize) -> usize {
    size / PART_BYTES * 128
}

pub(super) fn to_json(val: &Val) -> Value {
    serde_json::to_value(AsJson(val)).unwrap_or_default()
}

/// `json` must be of the type `ty`.
pub(super) fn to_val(json: &Value, ty: &Type) -> Val {
    let text = json.as_str().unwrap_or_default();
    let items = json.as_array().map_or(&[][..], Vec::as_slice).iter();
    let number = json.as_i64().unwrap_or_default();
    match ty {
        Type::Bool => Val::Bool(json == true),
        Type::Integer { signed: false, bits: 8 } => Val::U8(number as u8),
        Type::Integer { signed: false, bits: 16 } => Val::U16(number as u16),
        Type::Integer { signed: false, bits: 32 } => Val::U32(number as u32),
        Type::Integer { signed: false, .. } => Val::U64(text.parse().unwrap_or_default()),
        Type::Integer { bits: 8, .. } => Val::S8(number as i8),
        Type::Integer { bits: 16, .. } => Val::S16(number as i16),
        Type::Integer { bits: 32, .. } => Val::S32(number as i32),
        Type::Integer { .. } => Val::S64(text.parse().unwrap_or_default()),
        Type::F32 => Val::Float32(json.as_f64().unwrap_or_default() as f32),
        Type::F64 => Val::Float64(json.as_f64().unwrap_or_default()),
        Type::Char => Val::Char(text.chars().next().unwrap_or_default()),
        Type::String => Val::String(text.into()),
        Type::Enum(_) => Val::Enum(text.into()),
        Type::Record(fields) => Val::Record(
            fields.iter().map(|(name, ty)| (name.clone(), to_val(&json[Dialect::Json.name(name)], ty))).collect(),
        ),
        Type::Variant(cases) => {
            let tag = json["tag"].as_str().unwrap_or_default();
            let ty = cases.iter().find(|(name, _)| name == tag).and_then(|(_, ty)| ty.as_ref());
            Val::Variant(tag.into(), ty.map(|ty| Box::new(to_val(&json["val"], ty))))
        }
        Type::Option(ty) => Val::Option((!json.is_null()).then(|| Box::new(to_val(json, ty)))),
        Type::List(ty) => Val::List(items.map(|item| to_val(item, ty)).collect()),
        Type::Tuple(types) => Val::Tuple(items.zip(types).map(|(item, ty)| to_val(item, ty)).collect()),
        Type::Flags(_) => Val::Flags(items.filter_map(Value::as_str).map(String::from).collect()),
    }
}

struct AsJson<'a>(&'a Val);

impl Serialize for AsJson<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            &Val::Bool(value) => out.serialize_bool(value),
            &Val::U8(number) => out.serialize_u8(number),
            &Val::U16(number) => out.serialize_u16(number),
            &Val::U32(number) => out.serialize_u32(number),
            &Val::S8(number) => out.serialize_i8(number),
            &Val::S16(number) => out.serialize_i16(number),
            &Val::S32(number) => out.serialize_i32(number),
            Val::U64(number) => out.collect_str(number),
            Val::S64(number) => out.collect_str(number),
            &Val::Float32(number) => out.serialize_f64(number.into()),
            &Val::Float64(number) => out.serialize_f64(number),
            &Val::Char(character) => out.serialize_char(character),
            Val::String(text) | Val::Enum(text) => out.serialize_str(text),
            Val::List(items) | Val::Tuple(items) => out.collect_seq(items.iter().map(AsJson)),
            Val::Record(fields) => {
                out.collect_map(fields.iter().map(|(name, val)| (Dialect::Json.name(name), AsJson(val))))
            }
            Val::Variant(tag, val) => {
                let mut variant = out.serialize_map(Some(2))?;
                variant.serialize_entry("tag", tag)?;
                variant.serialize_entry("val", &val.as_deref().map(AsJson))?;
                variant.end()
            }
            Val::Option(Some(val)) => AsJson(val).serialize(out),
            Val::Flags(names) => out.collect_seq(names),
            // A game's types have no other kind of value.
            _ => out.serialize_none(),
        }
    }
}
