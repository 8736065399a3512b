//! Renames and reshapes what wit-bindgen would turn into Go that does not compile.

use bout_values::GameWit;
use wit_parser::{Docs, Field, Record, TypeDefKind, TypeOwner};

use crate::bindings::game_types::{GameTypes, Names, camel};
use crate::bindings::layout::doc_lines;

/// wit-bindgen has no larger generic tuple.
pub const MAX_TUPLE_ITEMS: usize = 16;
const RESERVED: [&str; 7] = ["Bot", "Register", "Option", "Some", "None", "OptionSome", "OptionNone"];

pub fn for_go(wit: &GameWit) -> GameTypes {
    let mut types = with_tuples_as_records(wit);
    let ids: Vec<_> = types.declared().map(|(name, id, _)| (name, id)).collect();
    for (name, id) in ids {
        let (definition, taken) = (&mut types.resolve.types[id], &mut types.taken);
        let (maker, mut own) = (format!("Make{name}"), Names::default());
        clean(&mut definition.docs);
        // A case's constant is named after its type and itself, in the package's scope.
        let mut rename = |member: &mut String, docs: &mut Docs, prefixes: &[&str]| {
            *member = taken.claim(prefixes, member, "case");
            clean(docs);
        };
        match &mut definition.kind {
            TypeDefKind::Enum(it) => it.cases.iter_mut().for_each(|it| rename(&mut it.name, &mut it.docs, &[&name])),
            TypeDefKind::Flags(it) => it.flags.iter_mut().for_each(|it| rename(&mut it.name, &mut it.docs, &[&name])),
            TypeDefKind::Variant(variant) => {
                for case in &mut variant.cases {
                    // Its getter would be a second method `Tag`.
                    if camel(&case.name) == "Tag" {
                        case.name += "-case";
                    }
                    rename(&mut case.name, &mut case.docs, &[&name, &maker]);
                }
            }
            TypeDefKind::Record(record) => {
                for field in &mut record.fields {
                    field.name = own.claim(&[""], &field.name, "field");
                    clean(&mut field.docs);
                }
            }
            _ => {}
        }
    }
    types
}

/// A tuple that is too long becomes a struct with the same fields. So does a command, which would be several results.
pub fn with_tuples_as_records(wit: &GameWit) -> GameTypes {
    let tuples: Vec<_> = (1..=MAX_TUPLE_ITEMS).map(|size| format!("Tuple{size}")).collect();
    let mut types = GameTypes::new(wit, &RESERVED.into_iter().chain(tuples.iter().map(String::as_str)).collect::<Vec<_>>());
    for (id, definition) in types.resolve.types.iter_mut() {
        let TypeDefKind::Tuple(tuple) = &definition.kind else { continue };
        if tuple.types.len() <= MAX_TUPLE_ITEMS && id != types.command {
            continue;
        }
        let field = |(index, &ty)| Field { name: format!("f{index}"), ty, docs: Docs::default(), span: definition.span };
        definition.kind = TypeDefKind::Record(Record { fields: tuple.types.iter().enumerate().map(field).collect() });
        if definition.name.is_none() {
            let name = types.taken.claim(&[""], "long-tuple", "type");
            (definition.name, definition.owner) = (Some(name.clone()), TypeOwner::Interface(types.interface));
            types.resolve.interfaces[types.interface].types.insert(name, id);
        }
    }
    types
}

fn clean(docs: &mut Docs) {
    docs.contents = Some(doc_lines(docs).join("\n"));
}
