//! Renames and reshapes what wit-bindgen would turn into Go that does not compile.

use bout_values::GameWit;

use crate::bindings::game_types::GameTypes;
use crate::bindings::layout::doc_lines;

/// wit-bindgen has no larger generic tuple.
const MAX_TUPLE_ITEMS: usize = 16;
const RESERVED: [&str; 7] = ["Bot", "Register", "Option", "Some", "None", "OptionSome", "OptionNone"];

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
