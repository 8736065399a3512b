//! A value of a custom game, in the form in which it arrived. It is converted only if its receiver needs the other.

use std::borrow::Cow;

use bout_values::Type;
use serde_json::Value;

use super::packed::Packed;

/// It is of its type, which every method takes, and its floats are finite.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    /// From a component.
    Packed(Packed),
    /// From a script or a record, in the form of [`Dialect::Json`](bout_values::Dialect::Json).
    Json(Value),
}

impl Datum {
    pub fn json(&self, ty: &Type) -> Cow<'_, Value> {
        match self {
            Self::Packed(packed) => Cow::Owned(packed.reader().json(ty)),
            Self::Json(json) => Cow::Borrowed(json),
        }
    }

    /// Both forms of a value give the same text.
    pub fn text(&self, ty: &Type) -> String {
        match self {
            Self::Packed(packed) => packed.reader().json_text(ty),
            Self::Json(json) => json.to_string(),
        }
    }

    pub fn packed(&self, ty: &Type) -> Cow<'_, Packed> {
        match self {
            Self::Packed(packed) => Cow::Borrowed(packed),
            Self::Json(json) => Cow::Owned(Packed::from_json(json, ty)),
        }
    }
}
