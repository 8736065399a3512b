//! Renames and reshapes what wit-bindgen would turn into Go that does not compile, and spells types.

use bout_values::GameWit;
use wit_parser::{Type, TypeDefKind};

use crate::bindings::game_types::GameTypes;
use crate::bindings::layout::doc_lines;

/// wit-bindgen has no larger generic tuple.
const MAX_TUPLE_ITEMS: usize = 16;
const RESERVED: [&str; 8] = ["Bot", "Register", "ReplayCalls", "Option", "Some", "None", "OptionSome", "OptionNone"];

pub fn for_go(wit: &GameWit) -> GameTypes {
    let tuples: Vec<_> = (1..=MAX_TUPLE_ITEMS).map(|size| format!("Tuple{size}")).collect();
    let reserved: Vec<_> = RESERVED.into_iter().chain(tuples.iter().map(String::as_str)).collect();
    let mut types = GameTypes::new(wit, &reserved);
    // A tuple as the command would become several results.
    let command = types.command;
    types.make_records_of_tuples(|id, size| size > MAX_TUPLE_ITEMS || id == command);
    // A variant's getter for a case `tag` would be a second method `Tag`.
    types.rename_members(&["", "Make"], |kind, name| kind == "variant" && name == "tag");
    types.rewrite_docs(doc_lines);
    types
}

/// `package` stands before each of the game's own names: "game." or nothing.
pub fn type_name(types: &GameTypes, ty: Type, package: &str) -> String {
    if let Some(name) = types.name(ty) {
        return format!("{package}{name}");
    }
    let primitive = match (ty, types.kind(ty)) {
        (_, Some(TypeDefKind::List(item))) => return format!("[]{}", type_name(types, *item, package)),
        (_, Some(TypeDefKind::Option(inner))) => {
            return format!("{package}Option[{}]", type_name(types, *inner, package));
        }
        (_, Some(TypeDefKind::Tuple(tuple))) => {
            let items: Vec<_> = tuple.types.iter().map(|&item| type_name(types, item, package)).collect();
            return format!("{package}Tuple{}[{}]", items.len(), items.join(", "));
        }
        (Type::Bool, _) => "bool",
        (Type::U8, _) => "uint8",
        (Type::U16, _) => "uint16",
        (Type::U32, _) => "uint32",
        (Type::U64, _) => "uint64",
        (Type::S8, _) => "int8",
        (Type::S16, _) => "int16",
        (Type::S32, _) => "int32",
        (Type::S64, _) => "int64",
        (Type::F32, _) => "float32",
        (Type::F64, _) => "float64",
        (Type::Char, _) => "rune",
        _ => "string",
    };
    primitive.into()
}
