//! A command as a Go expression, in a package that imports `bout/game`.

use anyhow::Result;
use wit_parser::Type;

use super::names;
use crate::CustomGame;
use crate::bindings::game_types::{GameTypes, Literal, Part, camel};
use crate::bindings::layout::{bracketed, quoted};

pub fn command(game: &CustomGame) -> Result<String> {
    let writer = Writer { go: names::for_go(game.wit) };
    writer.literal((Type::Id(writer.go.command), game.example))
}

struct Writer {
    go: GameTypes,
}

impl Writer {
    fn literal(&self, (ty, value): Part) -> Result<String> {
        let name = self.go.name(self.go.unaliased(ty)).unwrap_or_default();
        let members: Vec<_> = self.go.members(ty).into_iter().map(camel).collect();
        let constant = |index: usize| format!("game.{name}{}", members[index]);
        let each = |parts: Vec<Part>| parts.into_iter().map(|part| self.literal(part)).collect::<Result<Vec<_>>>();
        let composite = |items: Vec<String>| bracketed(&format!("{}{{", self.type_name(ty)), &items, "}", "\t");
        let structure = |keys: Vec<String>, parts| {
            anyhow::Ok(composite(keys.iter().zip(each(parts)?).map(|(key, value)| format!("{key}: {value}")).collect()))
        };
        Ok(match self.go.literal(ty, value)? {
            Literal::Plain(value) => value.to_string(),
            Literal::Integer64(digits) => digits.into(),
            Literal::Char(letter) if letter.is_alphanumeric() => format!("'{letter}'"),
            Literal::Char(letter) => format!("{:#x}", u32::from(letter)),
            Literal::Text(text) => quoted(text),
            Literal::Record(fields) => structure(members, fields)?,
            Literal::Tuple(items) => structure((0..items.len()).map(|index| format!("F{index}")).collect(), items)?,
            Literal::Enum(case) => constant(case),
            Literal::Variant(case, part) => {
                format!("game.Make{name}{}({})", members[case], each(Vec::from_iter(part))?.concat())
            }
            Literal::Flags(set) if set.is_empty() => "0".into(),
            Literal::Flags(set) => set.into_iter().map(constant).collect::<Vec<_>>().join(" | "),
            Literal::Option(inner, None) => format!("game.None[{}]()", self.type_name(inner)),
            Literal::Option(inner, Some(value)) => {
                format!("game.Some[{}]({})", self.type_name(inner), self.literal((inner, value))?)
            }
            Literal::List(items) if items.is_empty() => "nil".into(),
            Literal::List(items) => composite(each(items)?),
        })
    }

    fn type_name(&self, ty: Type) -> String {
        names::type_name(&self.go, ty, "game.")
    }
}
