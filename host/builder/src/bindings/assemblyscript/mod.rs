//! Bindings for AssemblyScript, for which wit-bindgen has no generator.

mod abi;
mod types;

use std::collections::BTreeSet;

use anyhow::Result;
use bout_values::GameWit;
use wit_parser::Type;

use self::types::{INDENT, Spelling};
use super::game_types::{Literal, Part};
use super::layout::{bracketed, hang, paragraph, quoted};
use super::{Files, Values};
use crate::{CustomGame, Role};

pub fn files(wit: &GameWit, _: Role) -> Result<Files> {
    let spelling = Spelling::new(wit);
    let generated = |what| format!("// The {what} of {}, generated from its WIT. Do not edit.\n", wit.name);
    let header = paragraph(spelling.types.docs(), "//") + &generated("types");
    Ok(vec![
        ("bout/game.ts".into(), header + include_str!("bot.ts.part") + &spelling.declarations()),
        ("entries/game.ts".into(), generated("exports") + &abi::exports(&spelling)),
        // With these, replay.mjs can refuse the calls of another version of the game.
        ("replay/types.json".into(), format!("{}\n", wit.types.describe())),
    ])
}

pub fn values(game: &CustomGame) -> Result<Values> {
    let spelling = Spelling::new(game.wit);
    let example = literal(&spelling, (Type::Id(spelling.types.command), game.example))?;
    let mut imports = BTreeSet::from(["Bot", "Command", "Observation", "Setup", "register"].map(String::from));
    let words: BTreeSet<_> = example.split(|letter: char| !letter.is_ascii_alphanumeric()).collect();
    imports.extend(spelling.exported().into_iter().filter(|name| words.contains(name.as_str())));
    let imports = bracketed("{ ", &Vec::from_iter(imports), " }", INDENT);
    Ok(vec![("example", hang(&example, &INDENT.repeat(2))), ("imports", imports)])
}

fn literal(spelling: &Spelling, (ty, value): Part) -> Result<String> {
    let name = spelling.unaliased(ty);
    let each = |parts: Vec<Part>| parts.into_iter().map(|part| literal(spelling, part)).collect::<Result<Vec<_>>>();
    let call = |function: String, parts| anyhow::Ok(bracketed(&(function + "("), &each(parts)?, ")", INDENT));
    let constant = |index: usize| format!("{name}.{}", spelling.constants(ty)[index]);
    Ok(match spelling.types.literal(ty, value)? {
        Literal::Plain(value) => value.to_string(),
        Literal::Integer64(digits) => digits.into(),
        Literal::Char(letter) => format!("{:#x}", u32::from(letter)),
        Literal::Text(text) => quoted(text),
        Literal::Record(parts) | Literal::Tuple(parts) => call(format!("new {name}"), parts)?,
        Literal::Enum(case) => constant(case),
        Literal::Variant(case, part) => call(format!("{name}.{}", spelling.members(ty)[case]), Vec::from_iter(part))?,
        Literal::Flags(set) if set.is_empty() => "0".into(),
        Literal::Flags(set) => set.into_iter().map(constant).collect::<Vec<_>>().join(" | "),
        Literal::Option(_, None) => "null".into(),
        Literal::Option(inner, Some(value)) => spelling.some(inner, &literal(spelling, (inner, value))?),
        Literal::List(items) => bracketed("[", &each(items)?, "]", INDENT),
    })
}
