//! Writing a value for a script's runtime.

use std::fmt::Write;

use serde_json::Value;

use crate::{Dialect, Type};

impl Type {
    /// Appends the JSON that `dialect` reads. `value` must be of this type.
    pub fn write(&self, value: &Value, dialect: Dialect, out: &mut String) {
        let items = || value.as_array().into_iter().flatten();
        match self {
            Self::Integer { bits: 64, .. } if dialect != Dialect::Json => {
                let digits = value.as_str().unwrap_or_default();
                *out += &if dialect == Dialect::Python { digits.into() } else { format!(r#"{{"$n":"{digits}"}}"#) };
            }
            Self::Record(fields) => {
                let named = fields.iter().flat_map(|(name, ty)| {
                    let field = &value[Dialect::Json.name(name)];
                    [dialect.name(name)].into_iter().chain(dialect.alias(name)).map(move |name| (name, ty, field))
                });
                write_all(named, ['{', '}'], out, |(name, ty, field), out| {
                    *out += &format!("\"{name}\":");
                    ty.write(field, dialect, out);
                });
            }
            Self::Variant(cases) => {
                let _ = write!(out, r#"{{"tag":{},"val":"#, value["tag"]);
                match cases.iter().find(|(name, _)| value["tag"] == **name) {
                    Some((_, Some(ty))) => ty.write(&value["val"], dialect, out),
                    _ => *out += "null",
                }
                out.push('}');
            }
            Self::Option(ty) if !value.is_null() => ty.write(value, dialect, out),
            Self::List(ty) => write_all(items(), ['[', ']'], out, |item, out| ty.write(item, dialect, out)),
            Self::Tuple(types) => {
                write_all(types.iter().zip(items()), ['[', ']'], out, |(ty, item), out| ty.write(item, dialect, out));
            }
            _ => drop(write!(out, "{value}")),
        }
    }
}

fn write_all<T>(items: impl Iterator<Item = T>, [open, close]: [char; 2], out: &mut String, write: impl Fn(T, &mut String)) {
    out.push(open);
    for (position, item) in items.enumerate() {
        if position > 0 {
            out.push(',');
        }
        write(item, out);
    }
    out.push(close);
}
