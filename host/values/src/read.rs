//! Checking a value that was handed to bout, and bringing it into the host's one form.

use std::fmt;

use serde_json::{Map, Value, json};

use crate::{Dialect, Type, types::range};

/// Characters of a wrong value that are quoted.
const MAX_SHOWN: usize = 80;
/// Names that are listed as expected.
const MAX_LISTED: usize = 20;

/// Where a value is wrong, and what was expected there. It reads on from the value's name: "answer" + ".x is …".
#[derive(Debug, PartialEq, Eq)]
pub struct Mismatch {
    path: String,
    problem: String,
}

impl Mismatch {
    fn inside(mut self, step: impl fmt::Display) -> Self {
        self.path.insert_str(0, &step.to_string());
        self
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.path, self.problem)
    }
}

type Read = Result<Value, Mismatch>;

impl Type {
    /// `value` in the form of [`Dialect::Json`], whichever of the allowed forms it was given in.
    pub fn read(&self, value: &Value, dialect: Dialect) -> Read {
        let wrong = || Mismatch {
            path: String::new(),
            problem: format!("is {}, but must be {}", shown(value, dialect), self.expected(dialect)),
        };
        let is_one_of = |names: &[String], value: &Value| names.iter().any(|name| value == name);
        match self {
            Self::Bool if value.is_boolean() => Ok(value.clone()),
            Self::String if value.is_string() => Ok(value.clone()),
            Self::Char if value.as_str().is_some_and(|text| text.chars().count() == 1) => Ok(value.clone()),
            Self::Enum(names) if is_one_of(names, value) => Ok(value.clone()),
            &Self::Integer { signed, bits } => {
                let number = integer(value, bits, dialect).filter(|number| range(signed, bits).contains(number));
                let number = number.ok_or_else(wrong)?;
                Ok(if bits == 64 { number.to_string().into() } else { (number as i64).into() })
            }
            Self::F32 | Self::F64 => {
                let number =
                    value.as_f64().map(|number| if *self == Self::F32 { f64::from(number as f32) } else { number });
                number.filter(|number| number.is_finite()).map(Value::from).ok_or_else(wrong)
            }
            Self::Option(_) if value.is_null() => Ok(Value::Null),
            Self::Option(ty) => ty.read(value, dialect),
            Self::List(ty) => read_items(std::iter::repeat(&**ty), items(value, dialect).ok_or_else(wrong)?, dialect),
            Self::Tuple(types) => {
                let items = items(value, dialect).filter(|items| items.len() == types.len());
                read_items(types.iter(), items.ok_or_else(wrong)?, dialect)
            }
            Self::Flags(names) => {
                let set = items(value, dialect).filter(|items| items.iter().all(|item| is_one_of(names, item)));
                let set = set.ok_or_else(wrong)?;
                Ok(names.iter().filter(|name| set.iter().any(|item| item == *name)).cloned().collect())
            }
            Self::Record(fields) => read_record(fields, &properties(value, dialect).ok_or_else(wrong)?, dialect),
            Self::Variant(cases) => {
                let (tag, val) = tag_and_value(value, dialect).ok_or_else(wrong)?;
                let val = match cases.iter().find(|(name, _)| tag == name).ok_or_else(wrong)? {
                    (_, Some(ty)) if !value.is_string() => ty.read(val, dialect).map_err(|it| it.inside(".val"))?,
                    (_, None) if val.is_null() => Value::Null,
                    _ => return Err(wrong()),
                };
                Ok(json!({ "tag": tag, "val": val }))
            }
            Self::Bool | Self::String | Self::Char | Self::Enum(_) => Err(wrong()),
        }
    }

    fn expected(&self, dialect: Dialect) -> String {
        let is_python = dialect == Dialect::Python;
        let list = if is_python { "a list" } else { "an array" };
        let quoted = |names: &[String]| listed(names.iter().map(|name| format!("{name:?}")), "or");
        match self {
            Self::Bool => if is_python { "True or False" } else { "true or false" }.into(),
            &Self::Integer { signed, bits } => {
                format!("an integer from {} to {}", range(signed, bits).start(), range(signed, bits).end())
            }
            Self::F32 | Self::F64 => "a finite number".into(),
            Self::Char => "a string of one character".into(),
            Self::String => "a string".into(),
            Self::Enum(names) => quoted(names),
            Self::Flags(names) => format!("{list} whose items are {}", quoted(names)),
            Self::Option(ty) => ty.expected(dialect),
            Self::List(_) => list.into(),
            Self::Tuple(types) => format!("{list} of length {}", types.len()),
            Self::Record(fields) => {
                let object = if is_python { "a dict or an object" } else { "an object" };
                format!("{object} with {}", listed(fields.iter().map(|(name, _)| dialect.name(name)), "and"))
            }
            Self::Variant(cases) => {
                let forms = cases.iter().map(|(name, ty)| {
                    let example = match ty {
                        None => return format!("{name:?}"),
                        Some(Self::Enum(names)) => format!("{:?}", names[0]),
                        Some(_) => "...".into(),
                    };
                    if is_python { format!("({name:?}, {example})") } else { format!("[{name:?}, {example}]") }
                });
                format!("like {}", listed(forms, "or"))
            }
        }
    }
}

fn read_items<'a>(types: impl Iterator<Item = &'a Type>, items: &[Value], dialect: Dialect) -> Read {
    let each = types.zip(items).enumerate();
    each.map(|(index, (ty, item))| ty.read(item, dialect).map_err(|it| it.inside(format_args!("[{index}]")))).collect()
}

fn read_record(fields: &[(String, Type)], given: &[(&str, &Value)], dialect: Dialect) -> Read {
    let spellings: Vec<Vec<_>> = fields.iter().map(|(name, _)| dialect.spellings(name).collect()).collect();
    let is_spelled = |names: &[String], key: &str| names.iter().any(|name| name == key);
    if let Some((key, _)) = given.iter().find(|(key, _)| !spellings.iter().any(|field| is_spelled(field, key))) {
        let known = listed(fields.iter().map(|(name, _)| dialect.name(name)), "and");
        let problem = format!("has the field {}, but its fields must be {known}", shown(&json!(key), dialect));
        return Err(Mismatch { path: String::new(), problem });
    }
    let mut record = Map::new();
    for ((name, ty), spelling) in fields.iter().zip(&spellings) {
        let read = match given.iter().rfind(|(key, _)| is_spelled(spelling, key)) {
            Some((_, value)) => ty.read(value, dialect),
            None if matches!(ty, Type::Option(_)) => Ok(Value::Null),
            None => {
                let problem = format!("is missing, but must be {}", ty.expected(dialect));
                Err(Mismatch { path: String::new(), problem })
            }
        };
        record.insert(Dialect::Json.name(name), read.map_err(|it| it.inside(format_args!(".{}", spelling[0])))?);
    }
    Ok(record.into())
}

fn integer(value: &Value, bits: u32, dialect: Dialect) -> Option<i128> {
    let digits = match dialect {
        Dialect::Json => value.as_str(),
        Dialect::JavaScript => value["$n"].as_str(),
        Dialect::Python => None,
    };
    match digits {
        Some(digits) => digits.parse().ok().filter(|_| bits == 64),
        None => value.as_number()?.as_i128(),
    }
}

/// A named tuple of Python's counts as a list too.
fn items(value: &Value, dialect: Dialect) -> Option<&[Value]> {
    let named = value.get("$items").filter(|_| dialect == Dialect::Python);
    Some(named.unwrap_or(value).as_array()?)
}

/// A named tuple of Python's counts as an object too.
fn properties(value: &Value, dialect: Dialect) -> Option<Vec<(&str, &Value)>> {
    if let (Dialect::Python, Some(names)) = (dialect, value["$names"].as_array()) {
        return names.iter().zip(items(value, dialect)?).map(|(name, item)| Some((name.as_str()?, item))).collect();
    }
    let object = value.as_object().filter(|object| !object.contains_key("$") && !object.contains_key("$n"))?;
    Some(object.iter().map(|(key, value)| (key.as_str(), value)).collect())
}

fn tag_and_value(value: &Value, dialect: Dialect) -> Option<(&Value, &Value)> {
    match (value, items(value, dialect)) {
        (Value::String(_), _) => Some((value, &Value::Null)),
        (_, Some([tag, val])) => Some((tag, val)),
        (Value::Object(object), None) if object.keys().all(|key| key == "tag" || key == "val") => {
            Some((&value["tag"], &value["val"]))
        }
        _ => None,
    }
}

fn shown(value: &Value, dialect: Dialect) -> String {
    let text = match (dialect, value) {
        (Dialect::Python, Value::Null) => "None".into(),
        (Dialect::Python, Value::Bool(is_true)) => if *is_true { "True" } else { "False" }.into(),
        (Dialect::JavaScript, Value::Null) => "undefined or null".into(),
        (Dialect::JavaScript, _) if let Some(digits) = value["$n"].as_str() => format!("{digits}n"),
        (Dialect::JavaScript | Dialect::Python, _) if let Some(description) = value["$"].as_str() => description.into(),
        _ => value.get("$items").unwrap_or(value).to_string(),
    };
    match text.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// "a, b or c".
fn listed(names: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut names: Vec<_> = names.collect();
    if names.len() > MAX_LISTED {
        let others = format!("{} more", names.len() - MAX_LISTED + 1);
        names.splice(MAX_LISTED - 1.., [others]);
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
