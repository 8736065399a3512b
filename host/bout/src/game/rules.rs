//! A custom game's rules while they are being set, one key at a time.

use bout_core::{parse_amount, text};
use bout_values::{Dialect, Type};
use serde_json::{Value, json};

use crate::{
    error::{Error, Result, bail},
    plan::toml_file,
};

#[derive(Clone)]
pub(crate) struct CustomDraft {
    game: String,
    /// A record, which has no fields if the game has no rules.
    ty: Type,
    rules: Value,
}

impl CustomDraft {
    pub fn new(game: &str, ty: Option<&Type>, rules: Value) -> Self {
        Self { game: game.into(), ty: ty.cloned().unwrap_or(Type::Record(Vec::new())), rules }
    }

    /// Sets a value as it is typed after `--set KEY=`. Text needs no quotes there.
    pub fn set_text(&mut self, key: &str, typed: &str) -> Result<()> {
        self.set_by_type(key, |ty| from_text(typed, ty))
    }

    /// Sets a value from a TOML file.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        self.set_by_type(key, |ty| match (value.as_str(), ty) {
            (Some(amount), Type::Integer { .. }) => from_text(amount, ty),
            _ => value.clone(),
        })
    }

    /// The rules in the host's one form.
    pub fn finish(&self) -> Result<Value> {
        self.ty.read(&self.rules, Dialect::Json).map_err(|mismatch| Error::input(format!("rules{mismatch}")))
    }

    /// A TOML table reaches here one key at a time, so a key may lead into a record, an option or a variant.
    fn set_by_type(&mut self, key: &str, value: impl FnOnce(&Type) -> Value) -> Result<()> {
        let (mut ty, mut place) = (self.ty.clone(), &mut self.rules);
        for part in text::key(key).split('.') {
            let inner = match &ty {
                Type::Option(inner) => inner,
                ty => ty,
            };
            let Some((name, field)) = field(inner, part, place) else {
                match keys("", &self.ty) {
                    keys if keys.is_empty() => {
                        bail!("{} has no rules to set, since its WIT has no record `rules`", self.game)
                    }
                    keys => bail!("{}", text::unknown(&format!("{} rule", self.game), key, keys)),
                }
            };
            if !place.is_object() || (matches!(inner, Type::Variant(_)) && name == "tag") {
                *place = json!({});
            }
            (ty, place) = (field, &mut place[name]);
        }
        let read = ty.read(&value(&ty), Dialect::Json);
        *place = read.map_err(|mismatch| Error::input(format!("the rule {key}{mismatch}")))?;
        Ok(())
    }
}

/// A part's name in JSON, and its type. A variant's `val` has the type of the case that it has now.
fn field(ty: &Type, key: &str, current: &Value) -> Option<(String, Type)> {
    match (ty, key) {
        (Type::Record(fields), _) => {
            let (name, ty) = fields.iter().find(|(name, _)| text::key(name) == key)?;
            Some((Dialect::Json.name(name), ty.clone()))
        }
        (Type::Variant(cases), "tag") => {
            Some((key.into(), Type::Enum(cases.iter().map(|(tag, _)| tag.clone()).collect())))
        }
        (Type::Variant(cases), "val") => {
            Some((key.into(), cases.iter().find(|(tag, _)| current["tag"] == **tag)?.1.clone()?))
        }
        _ => None,
    }
}

fn keys(prefix: &str, ty: &Type) -> Vec<String> {
    match ty {
        Type::Record(fields) => {
            let dot = if prefix.is_empty() { "" } else { "." };
            fields
                .iter()
                .flat_map(|(name, ty)| keys(&format!("{prefix}{dot}{}", Dialect::Json.name(name)), ty))
                .collect()
        }
        _ => vec![prefix.into()],
    }
}

/// JSON is taken too, since that is how a replay shows the rules.
fn from_text(typed: &str, ty: &Type) -> Value {
    let parsed = serde_json::from_str(typed).ok().or_else(|| toml_file::parse_value(typed));
    match ty {
        Type::Option(_) if typed == "null" || typed == "none" => Value::Null,
        Type::Option(ty) => from_text(typed, ty),
        Type::String | Type::Char => parsed.filter(Value::is_string).unwrap_or_else(|| typed.into()),
        Type::Integer { .. } if let Ok(amount) = parse_amount(typed) => amount.into(),
        _ => parsed.unwrap_or_else(|| typed.into()),
    }
}
