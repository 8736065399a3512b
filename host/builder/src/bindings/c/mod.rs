//! Bindings for C and C++: wit-bindgen's types and exports, behind the two functions that every C bot defines.
//!
//! wit-bindgen has a bot free what it receives, and allocate all that it answers. Here the SDK's `transfer.h` owns that
//! memory, so a bot frees nothing, and an answer may point at constants or at the observation.

mod literal;
mod replay;

use anyhow::{Context, Result};
use bout_values::GameWit;
use wit_bindgen_c::{Opts, is_arg_by_pointer, push_ty_name};
use wit_parser::{Docs, Type, TypeDefKind};

use super::game_types::{GameTypes, camel};
use super::layout::{doc_lines, hang, paragraph};
use super::{Files, Values, wit_bindgen};
use crate::{CustomGame, Role};

/// Begins the name of every type and constant.
const PREFIX: &str = "game";
const INDENT: &str = "    ";
/// Keywords and macros that wit-bindgen does not escape.
const TAKEN_FIELD_NAMES: [&str; 5] = ["complex", "errno", "restrict", "typeof", "typeof-unqual"];

pub fn files(wit: &GameWit, _: Role) -> Result<Files> {
    let types = for_c(wit);
    let options = Opts {
        no_helpers: true,
        no_sig_flattening: true,
        no_object_file: true,
        rename: vec![(wit.qualified_name.clone(), PREFIX.into())],
        rename_world: Some(PREFIX.into()),
        ..Opts::default()
    };
    let output = wit_bindgen::run(&mut *options.build(), &types, wit.bot_world)?;
    let part = |file: &str, from: &str, to: &str| {
        let text = output.get(file).and_then(|text| text.split_once(from)?.1.split_once(to));
        let shortened = |text: &str| text.replace("exports_game_", "game_").replace("EXPORTS_GAME_", "GAME_");
        text.map(|(text, _)| shortened(text.trim())).context(wit_bindgen::UNEXPECTED)
    };
    let declarations = part("game.h", "#include <stddef.h>\n", "\n// Exported Functions from")?;
    let exports = part("game.c", "#include \"game.h\"\n", "// Ensure that the *_component_type.o")?;

    let generated = |what| format!("// The {what} of {}, generated from its WIT. Do not edit.\n", wit.name);
    let header = include_str!("bout_game.h.part").replace("{{types}}", &single_spaced(&declarations));
    let exports = [glue(&types), without_memory_management(&exports)].concat();
    Ok(vec![
        ("bout_game.h".into(), paragraph(types.docs(), "//") + &generated("types") + &header),
        ("src/game.c".into(), generated("exports") + &exports),
        ("replay/game.c".into(), generated("readers and printers") + &replay::source(wit, &types)?),
    ])
}

pub fn values(game: &CustomGame) -> Result<Values> {
    Ok(vec![("example", hang(&literal::statements(&for_c(game.wit), game.example)?, INDENT))])
}

fn for_c(wit: &GameWit) -> GameTypes {
    // A type that is written in place has a name in C too, such as `game_list_u8_t`.
    let in_place = wit.resolve.types.iter().filter(|(_, definition)| definition.name.is_none());
    let in_place = in_place.filter(|(_, it)| !matches!(it.kind, TypeDefKind::Result(_))).map(|(id, _)| {
        let mut name = String::new();
        push_ty_name(&wit.resolve, &Type::Id(id), &mut name);
        camel(&name)
    });
    let reserved: Vec<_> = in_place.chain(["String".into()]).collect();
    let mut types = GameTypes::new(wit, &reserved.iter().map(String::as_str).collect::<Vec<_>>());
    types.rename_members(&[""], |kind, name| matches!(kind, "record" | "variant") && TAKEN_FIELD_NAMES.contains(&name));
    types.rewrite_docs(one_comment_a_line);
    types
}

fn type_name(types: &GameTypes, ty: Type) -> String {
    let mut name = String::new();
    push_ty_name(&types.resolve, &ty, &mut name);
    match ty {
        Type::Id(_) | Type::String => format!("{PREFIX}_{name}_t"),
        Type::Bool => name,
        Type::F32 => "float".into(),
        Type::F64 => "double".into(),
        Type::Char => "uint32_t".into(),
        Type::S8 | Type::S16 | Type::S32 | Type::S64 => format!("int{}_t", &name[1..]),
        _ => format!("uint{}_t", &name[1..]),
    }
}

/// wit-bindgen repeats a field's indentation before its name.
fn single_spaced(code: &str) -> String {
    let tidy = |line: &str| {
        let indentation = &line[..line.len() - line.trim_start().len()];
        format!("{indentation}{}", line.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    code.lines().map(tidy).collect::<Vec<_>>().join("\n")
}

/// A backslash at the end of a line, or its trigraph, would put the next line into the comment.
fn one_comment_a_line(docs: &Docs) -> Vec<String> {
    let ended = |line: String| if line.ends_with(['\\', '/']) { line + " ." } else { line };
    doc_lines(docs).into_iter().map(ended).collect()
}

/// The functions that wit-bindgen's exports call. They take and give a number as it is, and all else by pointer.
fn glue(types: &GameTypes) -> String {
    let by_pointer = |id| is_arg_by_pointer(&types.resolve, &Type::Id(id));
    let star = |id| if by_pointer(id) { "*" } else { "" };
    let (result, out, give) = match by_pointer(types.command) {
        true => ("void", ", game_command_t *answer", "*answer ="),
        false => ("game_command_t", "", "return"),
    };
    let (setup, seen) = (star(types.setup), star(types.observation));
    format!(
        "#include \"../bout_game.h\"

#include \"transfer.h\"

static void game_start(game_setup_t {setup}given) {{
  static game_setup_t setup;
  setup = {setup}given;
  keep_reserved();
  bout_start(&setup);
  end_call();
}}

static {result} game_observe(game_observation_t {seen}given{out}) {{
  static game_observation_t seen;
  seen = {seen}given;
  game_command_t command = bout_observe(&seen);
  end_call();
  {give} command;
}}

"
    )
}

/// Drops the weak functions, which are `cabi_realloc` and the one that frees an answer, and every other call of `free`.
fn without_memory_management(code: &str) -> String {
    let (mut kept, mut is_in_weak_function) = (String::new(), false);
    for line in code.lines() {
        is_in_weak_function |= line.starts_with("__attribute__((__weak__");
        if !is_in_weak_function && !line.trim_start().starts_with("free(") {
            kept.extend([line, "\n"]);
        }
        is_in_weak_function &= line != "}";
    }
    kept
}
