//! Numbers the values of a small type from 0, so that a command can be a learner's discrete action.

use serde_json::{Map, Value, json};

use crate::{Dialect, Type, types::range};

/// A type with more values than this is not numbered.
const MAX_NUMBERED: u64 = 1 << 16;

/// A value of a type that the holder knows, in whichever form costs less.
#[derive(Clone, Debug)]
pub enum Choice {
    /// Its position among [`Type::values`].
    Number(u16),
    Value(Value),
}

impl Choice {
    pub fn value(&self, ty: &Type) -> Value {
        match self {
            &Self::Number(number) => ty.nth(number.into()),
            Self::Value(value) => value.clone(),
        }
    }

    /// As [`Type::number_of`].
    pub fn number(&self, ty: &Type) -> u64 {
        match self {
            &Self::Number(number) => number.into(),
            Self::Value(value) => ty.number_of(value),
        }
    }
}

impl Type {
    /// All values in order, if there are few. Cases and integers ascend, none is first, and a later field varies faster.
    pub fn values(&self) -> Option<Vec<Value>> {
        Some((0..self.count()?).map(|number| self.nth(number)).collect())
    }

    /// The position among [`Self::values`] of a value that this type has read. The type must have few values.
    pub fn number_of(&self, value: &Value) -> u64 {
        let digits = |parts: &mut dyn Iterator<Item = (&Type, &Value)>| {
            parts.fold(0, |number, (ty, part)| number * ty.size() + ty.number_of(part))
        };
        match self {
            Self::Bool => (value == true).into(),
            &Self::Integer { signed, bits } => {
                (i128::from(value.as_i64().unwrap_or_default()) - range(signed, bits).start()) as u64
            }
            Self::Enum(names) => names.iter().position(|name| value == name).unwrap_or_default() as u64,
            Self::Flags(names) => flag_bits(names, value),
            Self::Option(_) if value.is_null() => 0,
            Self::Option(ty) => 1 + ty.number_of(value),
            Self::Record(fields) => digits(&mut fields.iter().map(|(_, ty)| ty).zip(parts(value))),
            Self::Tuple(types) => digits(&mut types.iter().zip(parts(value))),
            Self::Variant(cases) => {
                let (case, val) = case_of(cases, value);
                let earlier: u64 = cases[..case].iter().map(|(_, ty)| ty.as_ref().map_or(1, Type::size)).sum();
                earlier + cases[case].1.as_ref().map_or(0, |ty| ty.number_of(val))
            }
            Self::F32 | Self::F64 | Self::Char | Self::String | Self::List(_) => 0,
        }
    }

    fn count(&self) -> Option<u64> {
        let product = |types: &mut dyn Iterator<Item = &Type>| {
            types.map(Type::count).try_fold(1u64, |product, count| product.checked_mul(count?))
        };
        let count = match self {
            Self::Bool => 2,
            &Self::Integer { bits, .. } => 1u64.checked_shl(bits)?,
            Self::Enum(names) => names.len() as u64,
            Self::Flags(names) => 1 << names.len(),
            Self::Option(ty) => 1 + ty.count()?,
            Self::Record(fields) => product(&mut fields.iter().map(|(_, ty)| ty))?,
            Self::Tuple(types) => product(&mut types.iter())?,
            Self::Variant(cases) => {
                cases.iter().map(|(_, ty)| ty.as_ref().map_or(Some(1), Type::count)).sum::<Option<_>>()?
            }
            Self::F32 | Self::F64 | Self::Char | Self::String | Self::List(_) => return None,
        };
        (count <= MAX_NUMBERED).then_some(count)
    }

    /// Of a type that has few values.
    fn size(&self) -> u64 {
        self.count().unwrap_or(1)
    }

    fn nth(&self, mut number: u64) -> Value {
        let mut digits = |types: Vec<&Type>| -> Vec<Value> {
            let mut place: u64 = types.iter().map(|ty| ty.size()).product();
            let digit = |ty: &Type| {
                place /= ty.size();
                let digit = number / place;
                number %= place;
                ty.nth(digit)
            };
            types.into_iter().map(digit).collect()
        };
        match self {
            Self::Record(fields) => {
                let names = fields.iter().map(|(name, _)| Dialect::Json.name(name));
                names.zip(digits(fields.iter().map(|(_, ty)| ty).collect())).collect::<Map<_, _>>().into()
            }
            Self::Tuple(types) => digits(types.iter().collect()).into(),
            Self::Bool => (number == 1).into(),
            &Self::Integer { signed, bits } => (*range(signed, bits).start() as i64 + number as i64).into(),
            Self::Enum(names) => names[number as usize].as_str().into(),
            Self::Flags(names) => {
                names.iter().enumerate().filter(|(bit, _)| number >> bit & 1 == 1).map(|(_, name)| &**name).collect()
            }
            Self::Option(ty) => number.checked_sub(1).map_or(Value::Null, |number| ty.nth(number)),
            Self::Variant(cases) => {
                for (tag, ty) in cases {
                    match number.checked_sub(ty.as_ref().map_or(1, Type::size)) {
                        Some(rest) => number = rest,
                        None => return json!({ "tag": tag, "val": ty.as_ref().map(|ty| ty.nth(number)) }),
                    }
                }
                Value::Null
            }
            Self::F32 | Self::F64 | Self::Char | Self::String | Self::List(_) => Value::Null,
        }
    }
}

/// A record's fields, which are in the WIT's order, or the items of a list.
pub(crate) fn parts(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_object().into_iter().flat_map(Map::values).chain(value.as_array().into_iter().flatten())
}

/// The position of a variant's case, and its value.
pub(crate) fn case_of<'a>(cases: &[(String, Option<Type>)], value: &'a Value) -> (usize, &'a Value) {
    let mut parts = parts(value);
    let [tag, val] = [(); 2].map(|()| parts.next().unwrap_or(&Value::Null));
    (cases.iter().position(|(name, _)| tag == name).unwrap_or_default(), val)
}

/// The first name is the lowest bit.
pub(crate) fn flag_bits(names: &[String], set: &Value) -> u64 {
    let is_set = |name: &String| parts(set).any(|item| item == name);
    names.iter().enumerate().map(|(bit, name)| u64::from(is_set(name)) << bit).sum()
}
