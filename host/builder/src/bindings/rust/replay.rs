//! Writes `testing/games.rs`, which reads the game's values from a file of calls.

use bout_values::GameWit;
use wit_parser::TypeDefKind;

use super::{INDENT, field_name};
use crate::bindings::game_types::{GameTypes, camel};
use crate::bindings::layout::{bracketed, hang};

pub(super) fn module(wit: &GameWit, types: &GameTypes) -> String {
    let readers = types.declared().filter_map(|(name, _, definition)| {
        let body = hang(&reader(&definition.kind)?, &INDENT.repeat(2));
        Some(format!(
            "\nimpl FromWords for game::{name} {{\n    \
             fn from_words(words: &mut Words<'_>) -> Option<Self> {{\n        {body}\n    }}\n}}\n"
        ))
    });
    format!(
        "{}\nconst GAME: Game = Game {{\n    name: {:?},\n    types: Some(r#\"{}\"#),\n}};\n{}",
        include_str!("replay.rs.part"),
        wit.name,
        wit.types.describe(),
        String::from_iter(readers)
    )
}

/// None for an alias, whose type the SDK or another declaration already reads.
fn reader(kind: &TypeDefKind) -> Option<String> {
    Some(match kind {
        TypeDefKind::Record(record) => {
            let fields = record.fields.iter().map(|field| format!("{}: words.read()?", field_name(&field.name)));
            bracketed("Some(Self { ", &Vec::from_iter(fields), " })", INDENT)
        }
        TypeDefKind::Variant(variant) => {
            let arms = variant.cases.iter().enumerate().map(|(position, case)| match case.ty {
                Some(_) => format!("    {position} => words.read().map(Self::{}),\n", camel(&case.name)),
                None => format!("    {position} => Some(Self::{}),\n", camel(&case.name)),
            });
            format!("match words.read::<usize>()? {{\n{}    _ => None,\n}}", String::from_iter(arms))
        }
        TypeDefKind::Enum(_) => "Self::ALL.get(words.read::<usize>()?).copied()".into(),
        TypeDefKind::Flags(_) => "words.read().map(Self::from_bits_retain)".into(),
        _ => return None,
    })
}
