//! Compares a component's functions with a game's WIT, and names the first place where they differ.

use bout_values::Type;
use wasmtime::component::{Type as Found, types::ComponentFunc};

/// What a function must look like. Its parameters' names are used only to say where a difference is.
pub(super) struct Signature {
    pub name: &'static str,
    pub parameters: Vec<(&'static str, Type)>,
    pub result: Option<(&'static str, Type)>,
    /// Whether the result is inside a `result<_, string>`.
    pub can_refuse: bool,
}

impl Signature {
    pub fn check(&self, function: &ComponentFunc) -> Result<(), String> {
        let name = self.name;
        if function.params().len() != self.parameters.len() || function.results().len() != self.result.iter().len() {
            return Err(format!("its function `{name}` has other parameters or another result than the game's"));
        }
        for ((_, found), (path, expected)) in function.params().zip(&self.parameters) {
            compare(path, &found, expected)?;
        }
        let Some((found, (path, expected))) = function.results().next().zip(self.result.as_ref()) else {
            return Ok(());
        };
        match found {
            _ if !self.can_refuse => compare(path, &found, expected),
            Found::Result(result) if let (Some(found), Some(Found::String)) = (result.ok(), result.err()) => {
                compare(path, &found, expected)
            }
            _ => Err(format!("its function `{name}` does not return a `result` whose error is a string")),
        }
    }
}

fn compare(path: &str, found: &Found, expected: &Type) -> Result<(), String> {
    let inside = |name: &str| format!("{path}.{name}");
    match (found, expected) {
        (Found::Record(record), Type::Record(fields)) => {
            same_names(path, "field", record.fields().map(|field| field.name), fields.iter().map(|(name, _)| name))?;
            record.fields().zip(fields).try_for_each(|(found, (name, ty))| compare(&inside(name), &found.ty, ty))
        }
        (Found::Variant(variant), Type::Variant(cases)) => {
            same_names(path, "case", variant.cases().map(|case| case.name), cases.iter().map(|(name, _)| name))?;
            variant.cases().zip(cases).try_for_each(|(found, (name, ty))| match (found.ty, ty) {
                (Some(found), Some(ty)) => compare(&inside(name), &found, ty),
                (None, None) => Ok(()),
                (None, Some(_)) => Err(format!("`{}` has a value in the game, but not here", inside(name))),
                (Some(_), None) => Err(format!("`{}` has a value here, but not in the game", inside(name))),
            })
        }
        (Found::Enum(found), Type::Enum(names)) => same_names(path, "case", found.names(), names.iter()),
        (Found::Flags(found), Type::Flags(names)) => same_names(path, "flag", found.names(), names.iter()),
        (Found::Option(found), Type::Option(ty)) => compare(path, &found.ty(), ty),
        (Found::List(found), Type::List(ty)) => compare(&format!("{path}[]"), &found.ty(), ty),
        (Found::Tuple(found), Type::Tuple(types)) if found.types().len() == types.len() => {
            let mut items = found.types().zip(types).enumerate();
            items.try_for_each(|(index, (found, ty))| compare(&inside(&index.to_string()), &found, ty))
        }
        _ => match (kind_found(found), kind_expected(expected)) {
            (found, expected) if found == expected => Ok(()),
            (found, expected) => Err(format!("`{path}` is {expected} in the game, but {found} here")),
        },
    }
}

fn same_names<'a>(
    path: &str,
    what: &str,
    found: impl Iterator<Item = &'a str>,
    expected: impl Iterator<Item = &'a String>,
) -> Result<(), String> {
    let found: Vec<&str> = found.collect();
    let expected: Vec<&str> = expected.map(String::as_str).collect();
    if found == expected {
        return Ok(());
    }
    let only_in = |names: &[&'a str], others: &[&str]| names.iter().copied().find(|name| !others.contains(name));
    Err(match (only_in(&expected, &found), only_in(&found, &expected)) {
        (Some(new), Some(old)) => format!("`{path}` has the {what} `{new}` in the game, but `{old}` here"),
        (Some(name), None) => format!("`{path}` has the {what} `{name}` in the game, but not here"),
        (None, Some(name)) => format!("`{path}` has the {what} `{name}` here, but not in the game"),
        (None, None) => {
            let moved = expected.iter().zip(&found).find(|(a, b)| a != b).map_or("", |(name, _)| name);
            format!("`{path}` has the {what} `{moved}` at another position in the game")
        }
    })
}

fn kind_found(ty: &Found) -> String {
    let kind = match ty {
        Found::Tuple(tuple) => return format!("a tuple of {}", tuple.types().len()),
        Found::Bool => "bool",
        Found::U8 => "u8",
        Found::U16 => "u16",
        Found::U32 => "u32",
        Found::U64 => "u64",
        Found::S8 => "s8",
        Found::S16 => "s16",
        Found::S32 => "s32",
        Found::S64 => "s64",
        Found::Float32 => "f32",
        Found::Float64 => "f64",
        Found::Char => "char",
        Found::String => "string",
        Found::Record(_) => "a record",
        Found::Enum(_) => "an enum",
        Found::Variant(_) => "a variant",
        Found::Option(_) => "an option",
        Found::List(_) => "a list",
        Found::Flags(_) => "flags",
        _ => "another kind of type",
    };
    kind.into()
}

fn kind_expected(ty: &Type) -> String {
    let kind = match ty {
        Type::Integer { signed, bits } => return format!("{}{bits}", if *signed { 's' } else { 'u' }),
        Type::Tuple(types) => return format!("a tuple of {}", types.len()),
        Type::Bool => "bool",
        Type::F32 => "f32",
        Type::F64 => "f64",
        Type::Char => "char",
        Type::String => "string",
        Type::Record(_) => "a record",
        Type::Enum(_) => "an enum",
        Type::Variant(_) => "a variant",
        Type::Option(_) => "an option",
        Type::List(_) => "a list",
        Type::Flags(_) => "flags",
    };
    kind.into()
}
